package sealed_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/client/sealed"
	"github.com/parley/parley/internal/test/clitest"
)

func TestATeamsSealedRoomGoesOnInANewEpochWithoutItsMaker(t *testing.T) {
	w := setup(t)
	bob := w.user("bob")
	bob.self.Pipe(w.invitation().Link+"\n", "join").OK()
	team := bob.browser.CreateTeam("Acme")
	bob.browser.AddTo(team, w.dana.browser, api.RankMember)
	w.dana.browser.Patch(w.room.API, object{"team": team.ID}).Is(http.StatusOK)
	w.dana.Run("send", "vault", "secret before").OK()

	bob.browser.Delete(team.API + "/members/" + w.dana.browser.AccountID()).Is(http.StatusNoContent)
	bob.Run("send", "vault", "secret after").OK()
	roster := clitest.Decode[sealed.Roster](bob.Run("devices", "vault", "--json"))
	require.Equal(t, []int{2, 2}, []int{roster.Epoch, len(roster.Devices)})
	require.Len(t, history(bob.Machine, "vault"), 2)

	// His word counts as an admin's: the ledger knows no owner but the room's maker.
	bob.self.Run("send", "vault", "secret order").OK()
	require.Equal(t, api.RankAdmin, history(bob.Machine, "vault")[2].Rank)
}
