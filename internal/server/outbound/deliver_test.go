package outbound

import (
	"context"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A lease lasts twice the time-out. A call that outlasted it would be taken again, and sent twice.
func TestPreparingACallCannotOutlastTheLease(t *testing.T) {
	s, err := NewService(Config{DataKey: "a key", CallTimeout: time.Hour}, nil, nil, nil)
	require.NoError(t, err)
	d := Delivery{TargetID: uuid.New(), Attempts: 1}
	d.Sealed = s.Vault.Seal(d.TargetID, Endpoint{})

	var deadline time.Time
	s.attempt(t.Context(), Channel{Prepare: func(ctx context.Context, _ Delivery, _ Endpoint) (Call, error) {
		deadline, _ = ctx.Deadline()
		return Call{}, nil
	}}, d)
	assert.WithinRange(t, deadline, time.Now(), time.Now().Add(30*time.Minute))
}
