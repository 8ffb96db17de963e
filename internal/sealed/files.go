package sealed

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/fault"
	"github.com/parley/parley/internal/kept"
	"github.com/parley/parley/internal/seal"
	"github.com/parley/parley/internal/wire"
)

const filePrefix = "file/"

var fileRoutes = []route{
	{pattern: "GET /files", query: "limit", serve: (*exchange).listFiles},
	{pattern: "POST /files", query: uploadParams, status: http.StatusCreated, serve: (*exchange).upload},
	{pattern: "PUT /files/*", query: uploadParams, status: http.StatusCreated, serve: (*exchange).upload},
	{pattern: "GET /files/*", query: "offset", serve: (*exchange).download},
	{pattern: "DELETE /files/*", serve: (*exchange).deleteFile},
}

const uploadParams = "content replyTo priority attachments"

type fileValue struct {
	Name   string `json:"name"`
	Type   string `json:"type"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
	seal.FileKey
	At wire.Time `json:"at"`
}

// fileIn holds a sender's word to the rules of an upload, since the name may go on a disk.
func fileIn(record Record) (wire.File, seal.FileKey, bool) {
	value, ok := valueOf[fileValue](record)
	id, badID := uuid.Parse(strings.TrimPrefix(record.Name, filePrefix))
	name, badName := kept.FileName(value.Name)
	file := wire.File{
		Attachment: wire.Attachment{ID: id, Name: name, Type: kept.KnownFileType(value.Type), Size: value.Size},
		SHA256:     value.SHA256, Sender: record.Author.Name, Role: record.Author.Role, SenderID: record.Author.Member, CreatedAt: value.At,
	}
	return file, value.FileKey, ok && record.Revision == 1 && cmp.Or(badID, badName) == nil && record.Name == filePrefix+id.String()
}

// filesOf gives the newest first.
func filesOf(all Records) (files []wire.File) {
	for _, record := range slices.Backward(oldestFirst(all.under(filePrefix))) {
		if file, _, ok := fileIn(record); ok {
			files = append(files, file)
		}
	}
	return files
}

// attachments describes a message's files by their records. It syncs only for one that it has not heard of.
func (o *opener) attachments(ctx context.Context, ids []uuid.UUID) (files []wire.Attachment) {
	synced := false
	for _, id := range ids[:min(len(ids), kept.MaxAttachments)] {
		held, known := o.held(o.ring, filePrefix+id.String())
		if !known && !synced {
			if _, err := o.Records(ctx); client.Temporary(err) {
				o.failure = err
			}
			held, _ = o.held(o.ring, filePrefix+id.String())
			synced = true
		}
		file, _, ok := fileIn(held.Record)
		if !ok {
			file.Attachment = wire.Attachment{ID: id, Name: "missing file", Type: wire.TypeBinary}
		}
		files = append(files, file.Attachment)
	}
	return files
}

func (x *exchange) listFiles() (any, error) {
	limit, badLimit := x.limit()
	all, err := x.room.Records(x.ctx)
	if err := cmp.Or(badLimit, err); err != nil {
		return nil, err
	}
	if x.wantsText() {
		limit = cmp.Or(limit, kept.ListedFiles)
	}
	list := kept.ListFiles(filesOf(all), x.query.Get("name"), limit)
	if x.api.IsPerson() {
		var said wire.Files
		err = x.do(x.ctx, client.Request{Path: x.room.path("/files"), Query: url.Values{"limit": {"1"}}}, &said)
		list.Allowance = said.Allowance
	}
	return list, err
}

func (x *exchange) uploaded() (name string, content []byte, err error) {
	if wire.IsForm(x.request.Header) {
		return "", nil, kept.ErrFileInForm
	}
	if name, err = kept.FileName(cmp.Or(x.query.Get("name"), strings.Join(x.segments[1:], ""))); err != nil {
		return "", nil, err
	}
	if content = x.body; x.request.Body != nil && x.request.ContentLength <= kept.MaxFileBytes {
		content, err = io.ReadAll(io.LimitReader(x.request.Body, kept.MaxFileBytes+1))
	}
	if max(int64(len(content)), x.request.ContentLength) > kept.MaxFileBytes {
		err = kept.ErrFileTooLarge
	} else if err == nil && len(content) == 0 {
		err = kept.ErrEmptyFile
	}
	return name, content, cmp.Or(err, checkText("file's name", name, math.MaxInt))
}

func (x *exchange) upload() (any, error) {
	name, content, err := x.uploaded()
	if err != nil {
		return nil, err
	}
	file, err := x.storeFile(name, content)
	if err != nil || !wire.UploadPosts(x.query) {
		return wire.Uploaded{File: file}, err
	}
	query, message := maps.Clone(x.query), wire.Draft{Content: x.query.Get("content")}
	query.Del("content")
	query.Add("attachments", file.ID.String())
	reply, err := x.sub(http.MethodPost, "/messages", query, wire.JSON(message)).post()
	posted, _ := reply.(wire.Posted)
	return wire.Uploaded{File: file, Message: &posted}, err
}

// storeFile gives the file that is there already if the same sender has sent the same, so it is safe to repeat.
func (x *exchange) storeFile(name string, content []byte) (file wire.File, err error) {
	value := fileValue{Name: name, Type: kept.FileType(name, content), Size: int64(len(content)), SHA256: fmt.Sprintf("%x", sha256.Sum256(content)), At: now()}
	var stored wire.File
	err = x.keep(func(all Records, self seal.Holder) (_ []Change, err error) {
		for _, file = range filesOf(all) {
			if file.SenderID == self.Member && file.Name == name && file.SHA256 == value.SHA256 {
				return nil, nil
			}
		}
		if stored.ID != uuid.Nil {
			return nil, lie("it gave a new file the ID of another")
		}
		var ciphertext []byte
		ciphertext, value.FileKey = seal.EncryptFile(content)
		if stored, err = x.api.SendFile(x.ctx, x.room.ID.String(), seal.FileName, unsealing(client.Request{}).Header, bytes.NewReader(ciphertext), int64(len(ciphertext))); err != nil {
			return nil, err
		}
		ring, err := x.room.keys(x.ctx)
		if err != nil {
			return nil, err
		}
		record := Record{Name: filePrefix + stored.ID.String(), Revision: 1, Value: wire.JSON(value), Author: self}
		if _, used := x.room.held(ring, record.Name); used {
			return nil, lie("it gave a new file the ID of another")
		}
		file, _, _ = fileIn(record)
		return []Change{{Name: record.Name, Value: value}}, nil
	})
	// After any other failure the record may have been stored.
	if _, refused := errors.AsType[*fault.Error](err); refused && !client.Temporary(err) && file.ID == stored.ID && stored.ID != uuid.Nil {
		_ = x.dropBytes(stored.ID) // nobody has their key
	}
	return file, err
}

func (x *exchange) dropBytes(id uuid.UUID) error {
	err := x.do(x.ctx, client.Request{Method: http.MethodDelete, Path: x.room.path("/files/" + id.String())}, nil)
	if fault.Is(err, fault.NotFound) {
		return nil
	}
	return err
}

func (x *exchange) pathFile(all Records) (wire.File, seal.FileKey, error) {
	id, _ := uuid.Parse(strings.TrimSpace(x.segments[1]))
	file, key, ok := fileIn(all[filePrefix+id.String()])
	if !ok {
		return file, key, kept.ErrNoFile
	}
	return file, key, nil
}

func (x *exchange) download() (any, error) {
	format, badFormat := wire.Format(x.query, "raw", "json", "text")
	all, err := x.room.Records(x.ctx)
	file, key, missing := x.pathFile(all)
	if err := cmp.Or(badFormat, err, missing); err != nil || format == "json" {
		return file, err
	}
	body, err := x.api.Download(x.ctx, unsealing(client.Request{Path: x.room.path("/files/" + file.ID.String())}))
	if err != nil {
		return nil, err
	}
	defer body.Close()
	ciphertext, err := io.ReadAll(io.LimitReader(body, int64(kept.MaxFileBytes+seal.FileOverhead)))
	if err != nil {
		return nil, err
	}
	content, err := key.Open(ciphertext)
	if err != nil {
		return nil, lie("the bytes that it gave are not the file that its sender sealed")
	}
	if file.Type, file.Size = kept.FileType(file.Name, content), int64(len(content)); format == "text" {
		return kept.Excerpt(file.Attachment, bytes.NewReader(content), x.query.Get("offset"))
	}
	reply := httptest.NewRecorder()
	reply.Header().Set("Content-Type", wire.TypeBinary)
	http.ServeContent(reply, x.request, "", time.Time{}, bytes.NewReader(content))
	return reply.Result(), nil
}

// deleteFile takes the bytes first: while the record is there, it can be done again.
func (x *exchange) deleteFile() (any, error) {
	return nil, x.keep(func(all Records, self seal.Holder) ([]Change, error) {
		file, _, err := x.pathFile(all)
		if err == nil && self.Role != wire.RolePerson && file.SenderID != self.Member {
			err = kept.ErrNotOwnFile
		}
		if err != nil {
			return nil, err
		}
		return []Change{{Name: filePrefix + file.ID.String(), Delete: true}}, x.dropBytes(file.ID)
	})
}
