package main

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
)

func replying(text string) *conn {
	return &conn{in: bufio.NewReader(iotest.OneByteReader(strings.NewReader(text)))}
}

func TestRepliesAreReadOneAfterAnother(t *testing.T) {
	c := replying("HTTP/1.1 201 Created\r\ncontent-length: 5\r\n\r\nfirst" +
		"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nin\r\na\r\n two parts\r\n0\r\n\r\n" +
		"HTTP/1.1 429 Too Many Requests\r\nContent-Length: 4\r\n\r\nslow")
	for _, want := range []string{"first", "in two parts"} {
		body, err := c.receive()
		require.NoError(t, err)
		require.Equal(t, want, string(body))
	}
	_, err := c.receive()
	require.EqualError(t, err, "status 429: slow")
}

func TestBrokenRepliesAreErrors(t *testing.T) {
	for _, text := range []string{
		"", "hello\r\n\r\n", "HTTP/1.1 200 OK\r\n",
		"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort",
		"HTTP/1.1 200 OK\r\nContent-Length: -1\r\n\r\n",
		"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n7fffffff\r\n",
	} {
		_, err := replying(text).receive()
		require.Error(t, err, "%q", text)
	}
}

func TestStampedPostsAreValidAndDiffer(t *testing.T) {
	message := newPost("/room", idempotencyKey, []byte(messageText))
	first := string(message.stamp())
	second := string(message.stamp())
	require.NotEqual(t, first, second)

	request, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(message.request)))
	require.NoError(t, err)
	body, err := io.ReadAll(request.Body)
	require.NoError(t, err)
	require.Len(t, body, messageBytes)
	require.Contains(t, string(body), second)
	require.Equal(t, second, request.Header.Get("Idempotency-Key"))
	require.Equal(t, 1, bytes.Count(body, []byte{marker}))
}

func TestParsePgbench(t *testing.T) {
	rate, err := parsePgbench("latency average = 4.720 ms\ntps = 13559.5 (without initial connection time)\n")
	require.NoError(t, err)
	require.Equal(t, 13559.5, rate)
	_, err = parsePgbench("pgbench: error: connection failed")
	require.ErrorContains(t, err, "connection failed")
}

func TestField(t *testing.T) {
	const text = "model\t\t: 85\nmodel name\t: Some CPU\nVmRSS:\t  1234 kB\n"
	require.Equal(t, "Some CPU", field(text, "model name"))
	require.Equal(t, "1234 kB", field(text, "VmRSS"))
	require.Empty(t, field(text, "VmHWM"))
}

func TestOptions(t *testing.T) {
	o, err := parseOptions(strings.Fields("-only soak,doors -env B=x=y -env A="), io.Discard)
	require.NoError(t, err)
	require.Len(t, o.workloads, 2)
	require.Equal(t, "doors", o.workloads[0].name, "long workloads come last")
	require.Equal(t, []string{"A=", "B=x=y"}, o.serverSettings.pairs())

	o, err = parseOptions(nil, io.Discard)
	require.NoError(t, err)
	require.Len(t, o.workloads, len(workloads)-2, "scale and soak run only by name")

	for _, bad := range []string{
		"-only warm", "doors", "-rounds 0", "-duration 0s", "-env A", "-few 10", "-idle-time 1h",
	} {
		_, err := parseOptions(strings.Fields(bad), io.Discard)
		require.Error(t, err, bad)
	}
}
