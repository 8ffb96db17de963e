package pgtest

import (
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/stretchr/testify/require"
)

func TestAReadBeforeTheFirstWriteWaitsForTheGreeting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		startup := pgproto3.StartupMessage{
			ProtocolVersion: pgproto3.ProtocolVersion30, Parameters: map[string]string{"user": "parley"},
		}
		c := newClient(&sessions{idle: map[string][]*session{fmt.Sprint(startup): {{greeting: []byte("hello")}}}}, nil)
		greeting := make([]byte, len("hello"))
		var readErr error
		go func() { _, readErr = c.Read(greeting) }()
		synctest.Wait()

		first, err := startup.Encode(nil)
		require.NoError(t, err)
		_, err = c.Write(first)
		require.NoError(t, err)
		synctest.Wait()
		require.NoError(t, readErr)
		require.Equal(t, "hello", string(greeting))
	})
}
