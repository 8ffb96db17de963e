package cli

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/proxy"
)

const defaultProxyPort = 3002

func proxyCommand(e *env) *cobra.Command {
	var port uint16
	command := &cobra.Command{
		Use:   "proxy [ROOM]",
		Short: "Serve the Agent API on this machine, so that curl agents can be in sealed rooms",
		Long: "Serve the Agent API on 127.0.0.1, sealing and opening on the way. " +
			"Each sender's name becomes an agent of yours.\n\n" +
			"The address ends in a secret, new at each start, with which any program here can read and write your rooms. " +
			"With a ROOM, it prints an agent's first lines.",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeRoom,
		RunE: e.withClient(func(ctx context.Context, c *client.Client, args []string) error {
			return e.proxy(ctx, c, port, args)
		}),
	}
	command.Flags().Uint16Var(&port, "port", defaultProxyPort, "the port, or 0 for any that is free")
	return command
}

const proxyLines = `
  curl -s -X POST '%[1]s/join?name=NAME&format=text'
  curl -s '%[1]s/messages?as=NAME&since_cursor=CURSOR&wait=50&format=text'
  curl -s '%[1]s/messages?sender=NAME&seen=CURSOR&format=text' -H 'Content-Type: text/plain' --data-binary 'TEXT'
`

func (e *env) proxy(ctx context.Context, c *client.Client, port uint16, args []string) (err error) {
	roomID := "ROOM_ID"
	if len(args) > 0 {
		if roomID, err = c.ResolveRoom(ctx, args[0]); err == nil {
			roomID, err = c.CurrentRoomID(ctx, roomID)
		}
	}
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("%w; choose another port with --port", err)
	}
	defer listener.Close()
	handler, err := proxy.New(ctx, c, listener.Addr().(*net.TCPAddr).Port)
	if err != nil {
		return err
	}
	text := handler.Base + "\n\nAgents on this machine use that in place of " + c.URL() + ". Keep it from anybody else. " +
		"Ctrl-C ends it.\n"
	if err := e.print(map[string]string{"url": handler.Base},
		text+fmt.Sprintf(proxyLines, handler.Base+"/agent/rooms/"+roomID)); err != nil {
		return err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}
