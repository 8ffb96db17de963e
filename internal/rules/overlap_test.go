package rules

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
)

func TestPathsHaveOneSpelling(t *testing.T) {
	for typed, want := range map[string]string{
		"./a": "a", "a/": "a", " a//b/. ": "a/b", `.\src\api\`: "src/api", "a/x/../b": "a/b", "\ufeffa\r\n": "a",
		"a/**": "a", "a/**/**/": "a",
		"**": ".", "./": ".", "conf.d/": "conf.d/", "conf.d/**": "conf.d/", "src/**.go": "src/**/*.go", "a***b": "a*b",
		"cafe\u0301":        "caf\u00e9",
		"app/[id]/page.tsx": "app/[id]/page.tsx", "{a,b}/*.{c, h}": "a/*.c a/*.h b/*.c b/*.h", "{a,{b,c}}": "a b c",
		"{slug}": "{slug}", "{A,a}": "A",
	} {
		paths, err := CleanPaths([]string{typed})
		assert.NoError(t, err, typed)
		assert.Equal(t, want, strings.Join(paths, " "), typed)
	}
	for _, typed := range []string{
		"", " ", "/etc", `C:\src`, "~/a", "..", "a/../../b", "*.[ch]", "a\x1bb", "caf\xe9", strings.Repeat("a", 257),
		strings.Repeat("{a,b}", 50),
	} {
		_, err := CleanPaths([]string{typed})
		assert.ErrorAs(t, err, new(*apierr.Error), typed)
	}
}

func overlapping(t *testing.T, a, b string) bool {
	t.Helper()
	one, err := cleanPath(a)
	require.NoError(t, err)
	other, err := cleanPath(b)
	require.NoError(t, err)
	got := new(comparison).overlap(globOf(one), globOf(other))
	require.Equal(t, got, new(comparison).overlap(globOf(other), globOf(one)), "%s and %s, the other way round", a, b)
	return got
}

func TestWhichPathsOverlap(t *testing.T) {
	for pair, want := range map[string]bool{
		"src src/a/b.go": true, "src src2": false, "SRC/a.go src/A.go": true, ". a.go": true, "src/*.go src/a*": true,
		"src/*.go src/*.ts": false,
		"**/*.go **/*.ts":   false, "**/*.go docs/a.md": false, "**/*.go docs": true, "*.go src/a.go": false,
		"src/* src/a/b.go":   true,
		"conf.d conf.d/site": true, "conf.d conf.d/*.conf": true, "conf.d/ */x.conf": true, "*.d conf.d/x/y": true,
		".github **/*.yml":   true,
		"app/[id] app/[uid]": false, "app/[id] app/*/page.tsx": true, "**/*_test.go src/**/db*.go": true, "a?.go a.go": false,
	} {
		a, b, _ := strings.Cut(pair, " ")
		assert.Equal(t, want, overlapping(t, a, b), pair)
	}
}

func sequences(items []string, longest int) (all [][]string) {
	all = [][]string{nil}
	for i := 0; len(all[i]) < longest; i++ {
		for _, item := range items {
			all = append(all, append(slices.Clip(all[i]), item))
		}
	}
	return all[1:]
}

// requireAgreement compares every pair of patterns with a search of all the candidates for one that both match.
func requireAgreement(
	t *testing.T, patterns, candidates [][]string, match func(pattern, candidate []string) bool,
	decide func(a, b []string) bool,
) {
	matched := make([][]uint64, len(patterns))
	for i, pattern := range patterns {
		matched[i] = make([]uint64, len(candidates)/64+1)
		for c, candidate := range candidates {
			if match(pattern, candidate) {
				matched[i][c/64] |= 1 << (c % 64)
			}
		}
	}
	outcomes := map[bool]int{}
	for i, a := range patterns {
		for j, b := range patterns[:i+1] {
			var shared uint64
			for word := range matched[i] {
				shared |= matched[i][word] & matched[j][word]
			}
			if outcomes[shared != 0]++; decide(a, b) != (shared != 0) {
				require.Failf(t, "brute force disagrees", "%v and %v overlap: %v", a, b, shared != 0)
			}
		}
	}
	t.Log("pairs by outcome:", outcomes)
	require.Len(t, outcomes, 2)
}

func TestNamesMeetAsBruteForceSays(t *testing.T) {
	// Two patterns that share a name share one no longer than both together.
	requireAgreement(t, sequences([]string{"a", "b", "?", "*"}, 4), sequences([]string{"a", "b"}, 8),
		func(pattern, name []string) bool {
			matches, _ := path.Match(strings.Join(pattern, ""), strings.Join(name, ""))
			return matches
		},
		func(a, b []string) bool {
			return new(comparison).namesMeet([]rune(strings.Join(a, "")), []rune(strings.Join(b, "")))
		})
}

// covers reports whether a pattern matches a path or a folder that it is in.
func covers(pattern, names []string) bool {
	if len(pattern) == 0 {
		return true
	}
	if pattern[0] == "**" {
		return covers(pattern[1:], names) || (len(names) > 0 && covers(pattern, names[1:]))
	}
	if len(names) == 0 {
		return false
	}
	matches, _ := path.Match(pattern[0], names[0])
	return matches && covers(pattern[1:], names[1:])
}

func TestGlobsOverlapAsBruteForceSays(t *testing.T) {
	// These names are enough for any two of the patterns' names that can meet.
	patterns, names := sequences([]string{"a", "b", "ab", "a*", "*b", "?", "**"}, 3), []string{"a", "b", "ab"}
	rand.New(rand.NewPCG(1, 2)).
		Shuffle(len(patterns), func(i, j int) { patterns[i], patterns[j] = patterns[j], patterns[i] })
	requireAgreement(t, patterns[:150], sequences(names, 5), covers, func(a, b []string) bool {
		return overlapping(t, path.Join(a...), path.Join(b...))
	})
}

func fullRoom(held, wanted string) (claims api.PathClaims, request api.PathRequest) {
	for i := range MaxPathClaims - maxPathsAtOnce {
		claims = append(claims, api.PathClaim{Holder: "ada", Path: fmt.Sprintf(held, i)})
	}
	for i := range maxPathsAtOnce {
		request.Paths = append(request.Paths, fmt.Sprintf(wanted, i))
	}
	return claims, request
}

func TestComparingPathsHasABoundedCost(t *testing.T) {
	claims, request := fullRoom("services/billing/internal/storage/postgres/migrations/%d_add_invoices.sql",
		"services/**/*storage*/**/*_%d_test.go")
	_, _, err := CheckClaim(claims, Claimant{Name: "bo"}, request)
	require.NoError(t, err)

	claims, request = fullRoom(strings.Repeat("a", 240)+"%d", "*"+strings.Repeat("a", 120)+"b%d*")
	_, _, err = CheckClaim(claims, Claimant{Name: "bo"}, request)
	require.True(t, apierr.Is(err, apierr.TooLarge), err)
}

func BenchmarkClaimPathsInAFullRoom(b *testing.B) {
	for name, pair := range map[string][2]string{
		"ordinary": {
			"services/billing/internal/storage/postgres/migrations/%d_add_invoices.sql", "services/**/*storage*/**/*_%d_test.go",
		},
		"worst": {strings.Repeat("a", 240) + "%d", "*" + strings.Repeat("a", 120) + "b%d*"},
	} {
		claims, request := fullRoom(pair[0], pair[1])
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _, _ = CheckClaim(claims, Claimant{Name: "bo"}, request)
			}
		})
	}
}
