package outbound

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"syscall"
	"time"

	"github.com/go-json-experiment/json"
)

const maxAnswerBytes = 16 << 10

// newTransports gives a transport for each scheme, because a dialler is not told the scheme.
// A bare transport follows no redirect, and uses no proxy unless it is given one.
func newTransports(g guard, timeout time.Duration) map[string]*http.Transport {
	transports := map[string]*http.Transport{}
	for scheme := range defaultPorts {
		transports[scheme] = &http.Transport{
			DialContext:         (&net.Dialer{Timeout: timeout, Control: g.control(scheme)}).DialContext,
			TLSHandshakeTimeout: timeout, MaxResponseHeaderBytes: maxAnswerBytes, DisableKeepAlives: true,
			DisableCompression: true,
		}
	}
	return transports
}

// Answer is what a target replied.
type Answer struct {
	status     int
	retryAfter string
	Body       []byte
}

// Accepted reports whether the status is 2xx.
func (a Answer) Accepted() bool { return a.status/100 == 2 }

// refused reports whether the status puts the fault in the request, so that sending it again would not help.
func (a Answer) refused() bool {
	return a.status/100 == 4 && a.status != http.StatusRequestTimeout && a.status != http.StatusTooManyRequests
}

func (a Answer) String() string {
	if a.status/100 == 3 {
		return fmt.Sprintf("Answered %d. Redirects are not followed, so use the final address.", a.status)
	}
	return fmt.Sprintf("Answered %d.", a.status)
}

// receiptPattern is strict because a receipt goes into a URL.
var receiptPattern = regexp.MustCompile(`^[\w-]{1,64}$`)

func (a Answer) receipt() string {
	var made struct {
		ID string `json:"id"`
	}
	if json.Unmarshal(a.Body, &made) != nil {
		return ""
	}
	return receiptPattern.FindString(made.ID)
}

// Ask makes one call at once, without the queue, and reads the answer. Its error may hold the URL, or what the other
// side wrote, so show it only through Describe.
func (s *Service) Ask(ctx context.Context, request *http.Request) (Answer, error) {
	return s.send(ctx, request, true)
}

func (s *Service) send(ctx context.Context, request *http.Request, readBody bool) (Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	if request.Header.Get("User-Agent") == "" {
		request.Header.Set("User-Agent", "Parley")
	}
	response, err := s.transports[request.URL.Scheme].RoundTrip(request.WithContext(ctx))
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	a := Answer{status: response.StatusCode, retryAfter: response.Header.Get("Retry-After")}
	if readBody {
		a.Body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	}
	return a, err
}

// TimedOut reports whether a call failed for lack of time.
func TimedOut(err error) bool {
	failure, ok := errors.AsType[net.Error](err)
	return ok && failure.Timeout()
}

// Describe says why a call got no answer, in words of its own.
func (s *Service) Describe(err error) string {
	_, unknownName := errors.AsType[*net.DNSError](err)
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, errNotPublic):
		return "Not called: the address is not public. " + howToOpen
	case errors.Is(err, errNotHTTPS):
		return "Not called: the address is not https on port 443. " + howToOpen
	case errors.Is(err, context.Canceled):
		return "The call was cut short by a restart."
	case unknownName:
		return "The host's name could not be resolved. Check its spelling."
	case TimedOut(err):
		return fmt.Sprintf("No answer within %v. Answer first, and do the work afterwards.", s.timeout)
	case badCertificate:
		return "The host's certificate is not valid. Check its name, issuer and dates."
	case errors.Is(err, syscall.ECONNREFUSED):
		return "The connection was refused. Check that the receiver is running."
	}
	return "The connection failed before an answer came. Check the address and the receiver's log."
}
