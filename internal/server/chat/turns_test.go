package chat

import (
	"context"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
)

func TestHeavyReadsWaitOnlyForTheSameReadersOwn(t *testing.T) {
	var s Service
	dana := Person(uuid.New(), "dana")
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	done, err := s.HeavyTurn(impatient, dana)
	require.NoError(t, err)
	_, err = s.HeavyTurn(impatient, dana)
	require.ErrorIs(t, err, context.Canceled)

	done()
	for _, reader := range []Actor{dana, Person(uuid.New(), "bob"), Anonymous, Anonymous} {
		_, err = s.HeavyTurn(impatient, reader)
		require.NoError(t, err)
	}
}
