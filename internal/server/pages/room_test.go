package pages

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
)

func TestARoomStartsWithAFewScreensAndTheReadersPlace(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		length           int
		readCursor, want int64
	}{
		"short messages":             {20, 150, 101},
		"longer ones":                {512, 150, 135},
		"very long ones":             {60_000, 150, 139},
		"the reader is among them":   {512, 110, 111},
		"the reader is right before": {512, 100, 101},
		"the reader is further back": {512, 99, 135},
	} {
		var messages []api.Message
		for cursor := range int64(50) {
			messages = append(messages, api.Message{Cursor: 101 + cursor, Content: strings.Repeat("a", c.length)})
		}
		require.Equal(t, messages[c.want-101:], firstShown(messages, c.readCursor), name)
	}
	require.Empty(t, firstShown(nil, 0))
}
