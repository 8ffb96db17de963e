package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
)

// Refusal is the paths that a member could not claim because others held them.
type Refusal struct {
	Member, Repository string
	Paths              []string
}

func listClaims(w Workspace, _ op.None) (api.PathClaims, error) {
	return withTasks(w, Read, func(b board) (api.PathClaims, error) { return b.Claims() })
}

func claimPaths(w Workspace, asked api.PathRequest) (api.PathClaims, error) {
	// An overlap is remembered, so it must not fail the run.
	var overlap error
	granted, err := withTasks(w, Write, func(b board) (api.PathClaims, error) {
		overlap = nil
		held, err := b.Claims()
		if err != nil {
			return nil, err
		}
		request, refused, err := CheckClaim(held, b.who, asked)
		if len(refused) > 0 {
			overlap = err
			return nil, b.SetRefusal(Refusal{b.who.Name, request.Repository, refused})
		}
		if err != nil {
			return nil, err
		}
		granted, err := b.Claim(request)
		if err != nil {
			return nil, err
		}
		if err := b.forgetRefusalOf(request); err != nil {
			return nil, err
		}
		fresh := slices.DeleteFunc(slices.Clone(granted), func(claim api.PathClaim) bool {
			return slices.ContainsFunc(held, func(old api.PathClaim) bool { return renews(old, b.who, request, claim.Path) })
		})
		return granted, b.logClaims("claimed", fresh)
	})
	if err != nil {
		return nil, err
	}
	return granted, overlap
}

// forgetRefusalOf spares a member the news that paths are free, once it has claimed them.
func (b board) forgetRefusalOf(granted api.PathRequest) error {
	refusals, err := b.Refusals()
	for _, refusal := range refusals {
		missing := func(path string) bool { return indexOfPath(granted.Paths, path) < 0 }
		if refusal.Member == b.who.Name && refusal.Repository == granted.Repository &&
			!slices.ContainsFunc(refusal.Paths, missing) {
			return b.SetRefusal(Refusal{Member: refusal.Member})
		}
	}
	return err
}

func releasePaths(w Workspace, asked api.PathRequest) (api.ReleasedPaths, error) {
	return withTasks(w, Delete, func(b board) (reply api.ReleasedPaths, err error) {
		held, err := b.Claims()
		if err != nil {
			return reply, err
		}
		reply.Released, err = releasedClaims(held, b.who, asked)
		if err != nil || len(reply.Released) == 0 {
			return reply, err
		}
		if err := b.Release(reply.Released); err != nil {
			return reply, err
		}
		if err := b.logClaims("released", reply.Released); err != nil {
			return reply, err
		}
		released := func(claim api.PathClaim) bool { return slices.Contains(reply.Released, claim) }
		return reply, announceFree(b.tx, b, slices.DeleteFunc(slices.Clone(held), released))
	})
}

// logClaims records a change to some claims. It concerns their holders, if somebody else made it.
func (b board) logClaims(action string, claims api.PathClaims) error {
	if len(claims) == 0 {
		return nil
	}
	change := api.WorkspaceChange{Kind: api.ChangeOfPaths, Action: action}
	var paths []string
	for _, claim := range claims {
		paths = append(paths, claim.Path)
		if claim.Holder != b.who.Name {
			change.Concerns = append(change.Concerns, claim.Holder)
		}
	}
	change.Subject = pathsSubject(claims[0].Repository, paths)
	return b.tx.Log(change)
}

func pathsSubject(repository string, paths []string) string {
	const named = 3
	subject := api.Shorten(strings.Join(paths[:min(len(paths), named)], ", "), 200)
	if more := len(paths) - named; more > 0 {
		subject += fmt.Sprintf(" and %d more", more)
	}
	if repository != "" {
		subject += " in " + repository
	}
	return subject
}

// freeRefusals gives the refusals whose paths no other member's claim overlaps any more.
func freeRefusals(store TaskStore, held api.PathClaims) ([]Refusal, error) {
	refusals, err := store.Refusals()
	var compared comparison
	return slices.DeleteFunc(refusals, func(r Refusal) bool {
		request := api.PathRequest{Repository: r.Repository, Paths: r.Paths}
		return len(compared.overlaps(held, Claimant{Name: r.Member}, request)) > 0 || compared.steps > maxOverlapSteps
	}), err
}

// HasFreePaths reports whether AnnounceFreePaths has anything to tell.
func HasFreePaths(tx Tx) (bool, error) {
	store, err := tx.Tasks()
	if err != nil {
		return false, err
	}
	held, err := store.Claims()
	if err != nil {
		return false, err
	}
	free, err := freeRefusals(store, held)
	return len(free) > 0, err
}

// AnnounceFreePaths tells each member that was refused paths if they are free now. A release does that by itself.
// This is for the claims that have lapsed, or gone with their holders.
func AnnounceFreePaths(tx Tx) error {
	store, err := tx.Tasks()
	if err != nil {
		return err
	}
	held, err := store.Claims()
	if err != nil {
		return err
	}
	return announceFree(tx, store, held)
}

func announceFree(tx Tx, store TaskStore, held api.PathClaims) error {
	free, err := freeRefusals(store, held)
	if err != nil {
		return err
	}
	for _, refusal := range free {
		if err := store.SetRefusal(Refusal{Member: refusal.Member}); err != nil {
			return err
		}
		err := tx.Log(api.WorkspaceChange{
			Kind: api.ChangeOfPaths, Action: api.ChangeFree, Subject: pathsSubject(refusal.Repository, refusal.Paths),
			Concerns: []string{refusal.Member},
		})
		if err != nil {
			return err
		}
	}
	return nil
}
