package client

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/api/release"
	"github.com/parley/parley/internal/rules"
)

// uploadSilence is long, because on a slow line the system's buffers take a while to empty.
const uploadSilence = 2 * time.Minute

// UploadFile stores a file in a room once, however often it has to be sent.
func (c *Client) UploadFile(
	ctx context.Context, roomID, name string, content io.ReaderAt, size int64,
) (file api.File, err error) {
	if size > rules.MaxFileBytes {
		return file, rules.ErrFileTooLarge
	}
	return c.SendFile(ctx, roomID, name, nil, content, size)
}

// SendFile is UploadFile with more headers, and with the limit left to the server.
func (c *Client) SendFile(
	ctx context.Context, roomID, name string, header http.Header, content io.ReaderAt, size int64,
) (file api.File, err error) {
	path, query, err := op.UploadFile.Encode(c.IsPerson(), roomID, op.UploadInput{Name: name})
	if err != nil {
		return file, err
	}
	address := c.url + path + "?" + query.Encode()
	err = c.retry(ctx, Request{Method: http.MethodPost, Repeatable: true}, func() error {
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		timer := time.AfterFunc(uploadSilence, func() { cancel(errSilent) })
		defer timer.Stop()
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, address,
			watchedUpload{io.NewSectionReader(content, 0, size), timer})
		if err != nil {
			return withoutURL(err)
		}
		// With Expect, the server can refuse the upload before any of the file is sent.
		request.ContentLength, request.Header = size, http.Header{
			"Expect": {"100-continue"}, "Content-Type": {api.TypeBinary},
		}
		maps.Copy(request.Header, header)
		response, err := c.roundTrip(request)
		if err != nil {
			return err
		}
		return c.read(response, &file)
	})
	return file, err
}

type watchedUpload struct {
	io.Reader
	timer *time.Timer
}

func (w watchedUpload) Read(into []byte) (int, error) {
	w.timer.Reset(uploadSilence)
	return w.Reader.Read(into)
}

// DownloadFile writes a file's bytes. If it fails, what it wrote is not the file.
func (c *Client) DownloadFile(ctx context.Context, roomID string, file api.Attachment, to io.Writer) error {
	body, err := c.In(roomID).Open(ctx, op.DownloadFile.Spec, op.DownloadInput{FileID: op.FileID{File: file.ID.String()}})
	if err != nil {
		return err
	}
	defer body.Close()
	written, err := io.Copy(to, io.LimitReader(body, rules.MaxFileBytes+1))
	if err == nil && written != file.Size {
		return fmt.Errorf("%s sent %d bytes for a file of %d; try again", c.url, written, file.Size)
	}
	return err
}

// Program downloads an archive, checks its checksum, and gives the program in it.
func (c *Client) Program(ctx context.Context, archive release.Archive) ([]byte, error) {
	body, err := c.In("").Open(ctx, op.DownloadArchive.Spec, op.ArchiveName{Name: archive.Name})
	if err != nil {
		return nil, err
	}
	defer body.Close()
	packed, err := io.ReadAll(io.LimitReader(body, release.MaxBytes))
	if err != nil {
		return nil, c.unreachable(err)
	}
	return archive.Unpack(packed)
}
