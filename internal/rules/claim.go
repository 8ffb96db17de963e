package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
)

const (
	// ClaimsLapseAfter is how long a member can be away and keep its tasks and paths.
	ClaimsLapseAfter = 30 * time.Minute
	// MaxPathClaims is how many paths can be claimed in a room at once.
	MaxPathClaims = 500
	// MaxRepository is how many characters the name of a claim's repository can have.
	MaxRepository = 100

	defaultClaimMinutes = 30
	maxClaimMinutes     = 24 * 60
	maxClaimNote        = 200
	// maxOverlapSteps is more than a full request costs in a full room, unless its globs were made to be slow.
	maxOverlapSteps = 20_000_000
	namedOverlaps   = 5
)

// CheckClaim gives a request in its clean form, if the member can have all of it beside the claims that are held.
// If not, it gives the first paths that were refused for an overlap.
func CheckClaim(held api.PathClaims, who Claimant, asked api.PathRequest) (api.PathRequest, []string, error) {
	request, err := cleanClaim(asked)
	if err != nil {
		return request, nil, err
	}
	total := len(held) + len(request.Paths)
	for _, claim := range held {
		if i := indexOfPath(request.Paths, claim.Path); i >= 0 && renews(claim, who, request, request.Paths[i]) {
			total--
			if strings.HasSuffix(claim.Path, "/") {
				request.Paths[i] = claim.Path // renewing a folder does not make it a file
			}
		}
	}
	if refused, err := requireNoOverlap(held, who, request); err != nil {
		return request, refused, err
	}
	if total > MaxPathClaims {
		return request, nil, apierr.New(apierr.LimitReached, "A room holds at most %d claimed paths, and has %d. "+
			"Release some, or claim a folder in place of its files.", MaxPathClaims, len(held))
	}
	return request, nil, nil
}

func cleanClaim(request api.PathRequest) (_ api.PathRequest, err error) {
	request.Minutes = cmp.Or(request.Minutes, defaultClaimMinutes)
	if request.Minutes < 1 || request.Minutes > maxClaimMinutes {
		return request, apierr.New(apierr.Invalid,
			"minutes must be from 1 to %d. Claim the paths again when you need longer.", maxClaimMinutes)
	}
	if request.Note, err = tidyLine("note", request.Note, maxClaimNote); err != nil {
		return request, err
	}
	if request.Repository, err = cleanRepository(request.Repository); err != nil {
		return request, err
	}
	if request.Paths, err = CleanPaths(request.Paths); err != nil {
		return request, err
	}
	if len(request.Paths) == 0 {
		return request, apierr.New(apierr.Invalid, `Name what you claim in "paths", as in ["src/api", "docs/*.md"].`)
	}
	return request, nil
}

func cleanRepository(typed string) (string, error) {
	name, err := tidyLine("repository", typed, MaxRepository)
	return Caseless(name), err
}

// ClaimKey is the same for two claims of one member if the later renews the earlier.
func ClaimKey(repository, path string) string {
	if repository == "" {
		return PathKey(path)
	}
	return repository + "\n" + PathKey(path)
}

func renews(claim api.PathClaim, who Claimant, request api.PathRequest, path string) bool {
	return claim.Holder == who.Name && ClaimKey(claim.Repository, claim.Path) == ClaimKey(request.Repository, path)
}

// mayBeSameRepository errs towards an overlap: a claim that names no repository may be in any, and a short name such
// as shop may stand for acme/shop.
func mayBeSameRepository(a, b string) bool {
	return a == "" || b == "" || a == b || strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a)
}

func indexOfPath(paths []string, clean string) int {
	key := PathKey(clean)
	return slices.IndexFunc(paths, func(other string) bool { return PathKey(other) == key })
}

// overlap is a wanted path, and another member's claim that stands in its way.
type overlap struct {
	path  string
	claim api.PathClaim
}

// overlaps stops early once the comparison has taken too many steps.
func (c *comparison) overlaps(held api.PathClaims, who Claimant, request api.PathRequest) (found []overlap) {
	wanted := make([]glob, len(request.Paths))
	for i, path := range request.Paths {
		wanted[i] = globOf(path)
	}
	for _, claim := range held {
		if c.steps > maxOverlapSteps {
			break
		}
		if claim.Holder == who.Name || !mayBeSameRepository(claim.Repository, request.Repository) {
			continue
		}
		theirs := globOf(claim.Path)
		if i := slices.IndexFunc(wanted, func(g glob) bool { return c.overlap(g, theirs) }); i >= 0 {
			found = append(found, overlap{request.Paths[i], claim})
		}
	}
	return found
}

func requireNoOverlap(held api.PathClaims, who Claimant, request api.PathRequest) (refused []string, _ error) {
	var compared comparison
	overlaps := compared.overlaps(held, who, request)
	if compared.steps > maxOverlapSteps {
		return nil, apierr.New(apierr.TooLarge,
			"These paths take too long to compare with those that are claimed. Claim fewer at once, or plainer ones.")
	}
	if len(overlaps) == 0 {
		return nil, nil
	}
	var reasons []string
	for _, o := range overlaps[:min(len(overlaps), namedOverlaps)] {
		reasons = append(reasons, fmt.Sprintf("%q overlaps %q, which %q holds until %s.", o.path, o.claim.Path,
			o.claim.Holder, o.claim.ExpiresAt.UTC().Format("15:04Z")))
		if !slices.Contains(refused, o.path) {
			refused = append(refused, o.path)
		}
	}
	if more := len(overlaps) - namedOverlaps; more > 0 {
		reasons = append(reasons, fmt.Sprintf("So do %d more claims.", more))
	}
	return refused, apierr.New(apierr.Conflict,
		"%s Nothing was claimed: work elsewhere, or ask the holder to release it.", strings.Join(reasons, " "))
}

// releasedClaims gives the claims that end when a member gives up some paths, or with none, all its own.
// A path that nobody holds is no error, but one that stays covered by the member's own wider claim is.
func releasedClaims(held api.PathClaims, who Claimant, asked api.PathRequest) (released api.PathClaims, err error) {
	paths, err := CleanPaths(asked.Paths)
	if err != nil {
		return nil, err
	}
	repository, err := cleanRepository(asked.Repository)
	if err != nil {
		return nil, err
	}
	elsewhere := func(claim api.PathClaim) bool { return !mayBeSameRepository(claim.Repository, repository) }
	held = slices.DeleteFunc(slices.Clone(held), elsewhere)
	for _, claim := range held {
		own := claim.Holder == who.Name
		if (own && len(paths) == 0) || ((own || who.Person) && indexOfPath(paths, claim.Path) >= 0) {
			released = append(released, claim)
		}
	}
	var compared comparison
	for _, path := range paths {
		same := func(claim api.PathClaim) bool { return PathKey(claim.Path) == PathKey(path) }
		if slices.ContainsFunc(released, same) {
			continue
		}
		if i := slices.IndexFunc(held, same); i >= 0 {
			return nil, apierr.New(apierr.Conflict,
				"%q is held by %q. Only they or a person can release it, and nothing was released.", path, held[i].Holder)
		}
		given := globOf(path)
		for _, claim := range held {
			if claim.Holder == who.Name && !slices.Contains(released, claim) && compared.steps < maxOverlapSteps &&
				compared.overlap(given, globOf(claim.Path)) {
				return nil, apierr.New(apierr.Conflict, "You hold %q, not %q, and nothing was released. "+
					"Name a claim as it was made, or no paths to release all yours.", claim.Path, path)
			}
		}
	}
	return released, nil
}
