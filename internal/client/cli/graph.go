package cli

import (
	"context"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
)

func graphCommand(e *env) *cobra.Command {
	var query api.GraphQuery
	graph := e.inRoom(&cobra.Command{
		Use:   "graph ROOM",
		Short: "Query a room's knowledge graph; assert and retract triples",
		Example: "  parley graph assert launch api calls billing\n  parley graph launch --node api --depth 2\n  parley " +
			"graph retract launch --source api",
		Args: arguments(1, 1),
	}, func(ctx context.Context, c *client.Client, roomID string, _ []string) error {
		return e.show(op.QueryGraph.Call(ctx, c.In(roomID), query))
	})
	patternFlags(graph.Flags(), &query.TriplePattern)
	graph.Flags().StringVar(&query.Q, "search", "", "only triples with this `text` anywhere in them")
	graph.Flags().StringVar(&query.Depth, "depth", "", "how many `steps` to go from --node, up to 5")
	graph.Flags().StringVar(&query.Limit, "limit", "", "the `number` of triples to give: 100, or up to 1000")
	graph.Flags().StringVar(&query.Offset, "offset", "", "the `number` of triples to skip")
	graph.AddCommand(assertCommand(e), retractCommand(e))
	return graph
}

func patternFlags(flags *pflag.FlagSet, pattern *api.TriplePattern) {
	flags.StringVar(&pattern.Source, "source", "", "only triples from this `node`")
	flags.StringVar(&pattern.Predicate, "predicate", "", "only triples with this `predicate`")
	flags.StringVar(&pattern.Target, "target", "", "only triples to this `node`")
	flags.StringVar(&pattern.SourceType, "source-type", "", "only triples from a node of this `type`")
	flags.StringVar(&pattern.TargetType, "target-type", "", "only triples to a node of this `type`")
	flags.StringVar(&pattern.Node, "node", "", "only triples with this `node` at either end")
}

func assertCommand(e *env) *cobra.Command {
	var one api.Triple
	command := &cobra.Command{
		Use:   "assert ROOM [SOURCE PREDICATE TARGET]",
		Short: "Assert a triple, or a JSON list of them from standard input",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 1 && !isTerminal(e.stdin) {
				return nil
			}
			return arguments(4, 4)(command, args)
		},
	}
	flags := command.Flags()
	flags.StringVar(&one.SourceType, "source-type", "", "the source's `type`")
	flags.StringVar(&one.TargetType, "target-type", "", "the target's `type`")
	flags.StringVar(&one.SourceLabel, "source-label", "", "the `text` to show for the source")
	flags.StringVar(&one.TargetLabel, "target-label", "", "the `text` to show for the target")
	flags.StringVar(&one.Label, "label", "", "the `text` to show for the triple")
	properties := flags.String("properties", "", "the triple's properties, as a JSON `object`")
	return e.changing(command, func(ctx context.Context, room client.Caller, terms []string) (api.Texter, error) {
		if *properties != "" {
			one.Properties = []byte(*properties)
			if !one.Properties.IsValid() {
				return nil, apierr.New(apierr.Invalid, `--properties must be a JSON object, as in '{"since": "v2"}'.`)
			}
		}
		if len(terms) > 0 {
			one.Source, one.Predicate, one.Target = terms[0], terms[1], terms[2]
			return op.AssertTriples.Call(ctx, room, api.Assertion{Triples: []api.Triple{one}})
		}
		if len(api.Assertion{Triple: one}.All()) > 0 {
			return nil, apierr.New(apierr.Invalid,
				"These flags describe one triple. Give its SOURCE, PREDICATE and TARGET, or put them in the JSON.")
		}
		input, err := e.readInput(ctx)
		if err != nil {
			return nil, err
		}
		var triples []api.Triple
		if err := json.Unmarshal([]byte(input), &triples, json.RejectUnknownMembers(true),
			json.MatchCaseInsensitiveNames(true)); err != nil {
			return nil, apierr.New(apierr.InvalidJSON,
				`Standard input must be a JSON list, as in [{"source": "api", "predicate": "calls", "target": "db"}]: %v.`, err)
		}
		return op.AssertTriples.Call(ctx, room, api.Assertion{Triples: triples})
	})
}

func retractCommand(e *env) *cobra.Command {
	var pattern api.TriplePattern
	command := &cobra.Command{
		Use: "retract ROOM", Short: "Retract the triples that match all the flags", Args: arguments(1, 1),
	}
	patternFlags(command.Flags(), &pattern)
	return e.changing(command, func(ctx context.Context, room client.Caller, _ []string) (_ api.Texter, err error) {
		// An unset shell variable must not widen what goes.
		command.Flags().Visit(func(flag *pflag.Flag) {
			if strings.TrimSpace(flag.Value.String()) == "" {
				err = apierr.New(apierr.Invalid,
					"--%s is empty, and nothing was retracted. Give it a value or leave it out.", flag.Name)
			}
		})
		if err != nil {
			return nil, err
		}
		return op.RetractTriples.Call(ctx, room, pattern)
	})
}
