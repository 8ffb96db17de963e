// Package apierr is the one kind of error that callers may see: a stable code, and a message
// that says what is wrong and what to do next. Any other error is logged and reported as internal.
package apierr

import (
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
)

// Code names a kind of refusal. Programs rely on the values.
type Code string

// The codes. Each has an HTTP status.
const (
	Invalid             Code = "invalid"
	InvalidCursor       Code = "invalid_cursor"
	InvalidEncoding     Code = "invalid_encoding"
	InvalidJSON         Code = "invalid_json"
	InvalidName         Code = "invalid_name"
	SecretInMessage     Code = "secret_in_message"
	TooLarge            Code = "too_large"
	Unauthenticated     Code = "unauthenticated"
	Forbidden           Code = "forbidden"
	RoomLimit           Code = "room_limit"
	LimitReached        Code = "limit_reached"
	RoomReadOnly        Code = "room_read_only"
	NotFound            Code = "not_found"
	BillingOff          Code = "billing_off"
	MethodNotAllowed    Code = "method_not_allowed"
	Conflict            Code = "conflict"
	NameTaken           Code = "name_taken"
	IdempotencyConflict Code = "idempotency_conflict"
	UnreadFromPerson    Code = "unread_from_person"
	ApprovalClosed      Code = "approval_closed"
	SealedRoom          Code = "sealed_room"
	StaleSeal           Code = "stale_seal"
	Paused              Code = "paused"
	BudgetSpent         Code = "budget_spent"
	AdmissionRequired   Code = "admission_required"
	AdmissionDenied     Code = "admission_denied"
	WrongHost           Code = "wrong_host"
	RateLimited         Code = "rate_limited"
	Unavailable         Code = "unavailable"
	Internal            Code = "internal"
)

// Error is a refusal whose message is safe to show.
type Error struct {
	Message string `json:"error" schema:"minLength: 1"`
	Code    Code   `json:"code"`
	// Messages are those that the caller must read first, and MessagesText the same in the text form.
	Messages     any    `json:"messages,omitzero"`
	MessagesText string `json:"-"`
	// Note is the note as it now is, for a caller that named a stale revision. MessagesText then has its text form.
	Note any `json:"note,omitzero"`
	// Payer is set if a larger plan would lift the refusal, to the account or team that has the plan.
	Payer *uuid.UUID `json:"-"`
	// BillingURL is then where to buy one, if the server sells any.
	BillingURL string `json:"billingUrl,omitzero"`
	// RetryAfter is how long to wait, where waiting helps.
	RetryAfter time.Duration `json:"-"`
}

// New makes a refusal.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Retry makes a refusal that passes with time.
func Retry(code Code, after time.Duration, format string, args ...any) *Error {
	err := New(code, format, args...)
	err.RetryAfter = after
	return err
}

// OverPlan makes a refusal that a larger plan for the payer would lift.
func OverPlan(payer uuid.UUID, code Code, format string, args ...any) *Error {
	err := New(code, format, args...)
	err.Payer = &payer
	return err
}

func (e *Error) Error() string { return e.Message }

// Is reports whether err is a refusal with that code.
func Is(err error, code Code) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Code == code
}
