package account

import (
	"archive/zip"
	"context"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres/db"
)

// exportWait is how long a download waits for another of the same account's.
const exportWait = 10 * time.Second

var errExporting = apierr.Retry(apierr.Unavailable, exportWait,
	"Your data is already being downloaded. Try again when that has finished.")

// pagedTables are read a room and a page at a time.
var pagedTables = strings.Fields(
	`approvals notes note_revisions note_signoffs note_floors tasks claims refused_paths workspace_changes
	graph_nodes graph_triples ledger_entries devices records members mentions audit_entries activity_marks costs files`)

// Export writes a ZIP of all that is stored about a person, as one file of JSON lines for each table. It holds every
// message and file in their rooms and their own and their agents' in others', but no credential and no room ID.
func (s *Service) Export(ctx context.Context, person Account, to io.Writer) error {
	if err := person.RequireFull(); err != nil {
		return err
	}
	return s.export(ctx, person, []int64{}, to)
}

// ExportTeam is Export for a team that a person owns. A private room stays private from them too.
func (s *Service) ExportTeam(ctx context.Context, person Account, id uuid.UUID, to io.Writer) error {
	team, err := s.Tenant(ctx, person, id.String(), api.RankOwner)
	if err != nil {
		return err
	}
	rooms, err := s.db.TeamRoomList(ctx, person.ID, id)
	if err != nil {
		return err
	}
	closed := []int64{}
	for _, room := range rooms {
		if !room.HasViewer {
			closed = append(closed, room.Room.PK)
		}
	}
	return s.export(ctx, team, closed, to)
}

// export leaves out the closed rooms.
func (s *Service) export(ctx context.Context, person Account, closed []int64, to io.Writer) error {
	// One at a time, so that many cost no more memory and connections than one.
	turn, cancel := context.WithTimeoutCause(ctx, exportWait, errExporting)
	defer cancel()
	if err := s.exports.Lock(turn, person.ID); err != nil {
		return err
	}
	defer s.exports.Unlock(person.ID)

	rows, err := s.db.ArchiveListRows(ctx, person.ID, closed)
	if err != nil {
		return err
	}
	authors, err := membership.Authors(ctx, s.db.Queries, person.ID)
	if err != nil {
		return err
	}
	rooms, err := s.db.ArchiveListRooms(ctx, person.ID, authors)
	if err != nil {
		return err
	}
	rooms = slices.DeleteFunc(rooms, func(room db.ArchiveListRoomsRow) bool { return slices.Contains(closed, room.PK) })

	files := &archive{Writer: zip.NewWriter(to)}
	// A table's rows must follow each other, so those of a paged table wait for its pages.
	waiting := map[string][]string{}
	for _, row := range rows {
		if slices.Contains(pagedTables, row.Source) {
			waiting[row.Source] = append(waiting[row.Source], row.Data)
		} else if err := files.add(row.Source, row.Data); err != nil {
			return err
		}
	}
	for _, room := range rooms {
		if err := s.exportMessages(ctx, files,
			db.ArchiveListMessagesParams{RoomPK: room.PK, Everyones: room.Owned, AuthorIDs: authors}); err != nil {
			return err
		}
	}
	for _, table := range pagedTables {
		for _, row := range waiting[table] {
			if err := files.add(table, row); err != nil {
				return err
			}
		}
		for _, room := range rooms {
			if !slices.Contains(room.Tables, table) {
				continue
			}
			page := db.ArchiveListKeptParams{
				Source: table, RoomPK: room.PK, Everyones: room.Owned, AccountID: person.ID, AuthorIDs: authors,
			}
			if err := s.exportRoomTable(ctx, files, page); err != nil {
				return err
			}
		}
	}
	if err := s.exportFiles(ctx, files, person, closed); err != nil {
		return err
	}
	return files.Close()
}

// exportRoomTable adds a room's rows of one table. A row without data only moves the page on.
func (s *Service) exportRoomTable(ctx context.Context, files *archive, page db.ArchiveListKeptParams) error {
	for {
		rows, err := s.db.ArchiveListKept(ctx, page)
		for _, row := range rows {
			page.After = row.PageKey
			if row.Data != "" && err == nil {
				err = files.add(page.Source, row.Data)
			}
		}
		if err != nil || len(rows) == 0 || page.After == "" {
			return err
		}
		page.AfterNumber, _ = strconv.ParseInt(page.After, 10, 64) // unused where the keys are texts
	}
}

// exportFiles adds each file as files/ID/NAME. Names were made safe for a path when they were stored.
func (s *Service) exportFiles(ctx context.Context, to *archive, person Account, closed []int64) error {
	rows, err := s.db.FileListForAccount(ctx, person.ID)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if slices.Contains(closed, row.RoomPK) {
			continue
		}
		entry, err := to.CreateHeader(&zip.FileHeader{
			Name: path.Join("files", row.ID.String(), row.Name), Method: zip.Store, Modified: row.CreatedAt,
		})
		if err != nil {
			return err
		}
		if _, err := io.Copy(entry, s.db.ReadFile(ctx, row.ID, row.Size)); err != nil {
			return err
		}
	}
	return nil
}

// Storage is how much of a person's allowances is used, by files and by workspaces.
func (s *Service) Storage(ctx context.Context, person Account) (fileBytes, keptBytes int64, err error) {
	usage, err := s.db.AllowanceGetUsage(ctx, person.ID)
	return usage.FileBytes, usage.KeptBytes, err
}

// exportMessages reads a page at a time, so that a slow download holds no connection.
func (s *Service) exportMessages(ctx context.Context, files *archive, page db.ArchiveListMessagesParams) error {
	for {
		messages, err := s.db.ArchiveListMessages(ctx, page)
		if err != nil || len(messages) == 0 {
			return err
		}
		for _, message := range messages {
			if err := files.add("messages", message.Data); err != nil {
				return err
			}
			page.After = message.Cursor
		}
	}
}

// archive takes rows that come grouped by table.
type archive struct {
	*zip.Writer
	table string
	file  io.Writer
}

func (a *archive) add(table, row string) (err error) {
	if table != a.table {
		a.table = table
		if a.file, err = a.CreateHeader(&zip.FileHeader{
			Name: table + ".jsonl", Method: zip.Deflate, Modified: time.Now(),
		}); err != nil {
			return err
		}
	}
	_, err = io.WriteString(a.file, row+"\n")
	return err
}
