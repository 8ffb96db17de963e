package app

import (
	"context"
	"fmt"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/postgres/localpg"
)

const (
	// diskReserve leaves PostgreSQL room for the log of deletes. On a disk that is quite full it stops, and cannot
	// start.
	diskReserve  = 512 << 20
	diskInterval = time.Second
)

// watchDisk has rooms refuse additions while the private database's disk is nearly full.
func (a *App) watchDisk() {
	if a.database.private == nil {
		return
	}
	wasLow := false
	look := func(context.Context) {
		free, err := localpg.FreeBytes(a.database.dataDir)
		if err != nil {
			return // PostgreSQL reports a folder that has gone
		}
		a.diskFree.Store(free)
		a.Chat.NoteDiskSpace(free, diskReserve)
		low := free < diskReserve
		if low && !wasLow {
			a.log.Error("the database's disk is nearly full, so additions are refused: free some space", "free", api.Size(free))
		}
		wasLow = low
	}
	look(a.background)
	a.every(diskInterval, look)
}

func (c *Config) checkDisk(context.Context) (string, error) {
	dataDir, err := c.dataDir()
	if err != nil || c.DatabaseURL != "" || !localpg.Exists(dataDir) {
		return "not looked at, since there is no private database", err
	}
	free, err := localpg.FreeBytes(dataDir)
	if err == nil && free < diskReserve {
		err = fmt.Errorf("only %s is free in %s, and below %s additions are refused: free some space", api.Size(free),
			dataDir, api.Size(diskReserve))
	}
	return api.Size(free) + " free", err
}
