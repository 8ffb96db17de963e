package apptest

import (
	"math/rand/v2"
	"net"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// FreePort reserves a TCP port on loopback until the test ends, for a server that listens later or restarts.
func FreePort(t testing.TB) string {
	t.Helper()
	// These are above the ports that browsers refuse, and below those that the system gives to new connections.
	const first, count = 11_000, 20_000
	for range count {
		port := strconv.Itoa(first + rand.IntN(count))
		// Holding the UDP port of the same number keeps other tests off it, also those in other processes.
		claim, err := net.ListenPacket("udp", "127.0.0.1:"+port)
		if err != nil {
			continue
		}
		t.Cleanup(func() { require.NoError(t, claim.Close()) })
		if listener, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil {
			require.NoError(t, listener.Close())
			return port
		}
	}
	require.FailNow(t, "no port is free")
	return ""
}

// listenWhenFree retries, because a child process holds a just-closed socket open between its fork and its exec.
func listenWhenFree(t testing.TB, address string) net.Listener {
	t.Helper()
	var listener net.Listener
	Eventually(t, func(t *assert.CollectT) {
		var err error
		listener, err = net.Listen("tcp", address)
		require.NoError(t, err)
	})
	return listener
}
