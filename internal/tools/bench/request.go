package main

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
)

const (
	messageBytes = 300
	// marker ends each message and is in nothing else that a stream carries,
	// so deliveries can be counted without parsing.
	marker     = '~'
	blankStamp = "n000000000000"
)

var (
	seededText  = strings.Repeat("The build passed and the change is ready for a second look. ", 6)[:messageBytes]
	messageText = seededText[:messageBytes-len(blankStamp)-1] + blankStamp + string(marker)
	lastStamp   atomic.Int64
)

func getRequest(path, secret string) []byte {
	if secret != "" {
		secret = bearer(secret)
	}
	return fmt.Appendf(nil, "GET %s HTTP/1.1\r\nHost: %s\r\n%s\r\n", path, loopback, secret)
}

// A post is a request that is built once, and stamped with a new number each time it is sent:
// no cache or guard against repeats sees the same text twice, and a reader can tell which post it got.
type post struct {
	request []byte
	// stampsAt are the places of the stamp, which is also any idempotency key and call ID.
	stampsAt []int
}

func newRequest(method, path, headers string, body []byte) []byte {
	return fmt.Appendf(nil, "%s %s HTTP/1.1\r\nHost: %s\r\n%sContent-Length: %d\r\n\r\n%s",
		method, path, loopback, headers, len(body), body)
}

var blankStamps = regexp.MustCompile(blankStamp)

// newPost builds a post from lines of headers and a body, which must contain blankStamp.
func newPost(path, headers string, body []byte) post {
	return newStamped(newRequest("POST", path, headers, body))
}

func newStamped(request []byte) post {
	p := post{request: request}
	for _, found := range blankStamps.FindAllIndex(p.request, -1) {
		p.stampsAt = append(p.stampsAt, found[0])
	}
	return p
}

// stamp changes the request in place, and returns the text that identifies it.
func (p post) stamp() []byte {
	stamp := p.request[p.stampsAt[0]:][:len(blankStamp)]
	for i, n := len(stamp)-1, lastStamp.Add(1); i > 0; i, n = i-1, n/10 {
		stamp[i] = '0' + byte(n%10)
	}
	for _, at := range p.stampsAt[1:] {
		copy(p.request[at:], stamp)
	}
	return stamp
}

// post also fails for an error in the body, where MCP and Centrifugo put theirs.
func (c *conn) post(p post) error {
	body, err := c.call(p.request)
	return cmp.Or(err, refusalIn(body))
}

func refusalIn(body []byte) error {
	if bytes.Contains(body, []byte(`"isError":true`)) || bytes.Contains(body, []byte(`"error":{`)) {
		return fmt.Errorf("refused: %s", tail(body))
	}
	return nil
}

// copyFrom reuses p's memory, so that connections can share one list of posts.
func (p *post) copyFrom(other post) {
	p.request, p.stampsAt = append(p.request[:0], other.request...), other.stampsAt
}

// A server is a process that has rooms.
type server struct {
	*process
	// metrics is where Parley serves profiles, with -profile.
	metrics string
	post    func(room, sender, content string) post
	// streamPath follows a room from now on. The reader's name may be empty.
	streamPath func(room, reader string) string
}

func (s *server) follow(room, reader string) (*stream, error) {
	return openStream(s.address, getRequest(s.streamPath(room, reader), ""))
}

// postsTo returns a post for each room.
func (s *server) postsTo(rooms []string) []post {
	posts := make([]post, len(rooms))
	for i, room := range rooms {
		posts[i] = s.post(room, "writer", messageText)
	}
	return posts
}
