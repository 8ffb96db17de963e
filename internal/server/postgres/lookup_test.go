package postgres

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// heldLookup answers each key with itself, except for those below 0, and holds its query for the key 0 until release.
func heldLookup() (l *Lookup[int, int], began <-chan []int, release func()) {
	queries, released := make(chan []int, 100), make(chan struct{})
	return &Lookup[int, int]{
		keyOf: func(row int) int { return row },
		query: func(keys []int) ([]int, error) {
			queries <- slices.Sorted(slices.Values(keys))
			if slices.Contains(keys, 0) {
				<-released
				return nil, errors.New("the query failed")
			}
			return slices.DeleteFunc(keys, func(key int) bool { return key < 0 }), nil
		},
	}, queries, func() { close(released) }
}

func TestQuestionsShareTheNextQueryAndNeverARunningOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, began, release := heldLookup()
		var asking sync.WaitGroup
		asking.Go(func() {
			_, err := l.Find(t.Context(), 0, 1)
			assert.EqualError(t, err, "the query failed")
		})
		require.Equal(t, []int{0, 1}, <-began)

		for _, key := range []int{1, 1, 2} {
			asking.Go(func() {
				row, err := l.Get(t.Context(), key)
				assert.NoError(t, err)
				assert.Equal(t, key, row)
			})
		}
		asking.Go(func() {
			_, err := l.Get(t.Context(), -1)
			assert.True(t, NoRows(err))
		})
		gone, hangUp := context.WithCancel(t.Context())
		hangUp()
		_, err := l.Get(gone, 3)
		require.ErrorIs(t, err, context.Canceled)

		require.Equal(t, []int{-1, 1, 2, 3}, <-began, "a query that hangs must not hold up the next")
		release()
		asking.Wait()
		require.Empty(t, began)
	})
}
