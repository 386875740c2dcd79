package cli

import (
	"errors"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/daemonlint/daemonlint/internal/policy"
	"github.com/daemonlint/daemonlint/internal/suggest"
)

func init() { commands = append(commands, newRulesCommand, newExplainCommand) }

func newRulesCommand(env *Env) *cobra.Command {
	return &cobra.Command{
		Use:   "rules",
		Short: "List the rules",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			catalog, err := policy.BuiltIn()
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(env.Stdout, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "RULE\tCATEGORY\tSEVERITY\tFINDS")
			for _, rule := range catalog.Rules {
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", rule.Name, rule.Category, rule.Severity, rule.Title)
			}
			return table.Flush()
		},
	}
}

func newExplainCommand(env *Env) *cobra.Command {
	return &cobra.Command{
		Use:   "explain RULE",
		Short: "Say why a rule matters, and what to write instead",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one rule; `daemonlint rules` lists them")
			}
			catalog, err := policy.BuiltIn()
			if err != nil {
				return err
			}
			rule := catalog.Rule(args[0])
			if rule == nil {
				return fmt.Errorf("unknown rule %q%s", args[0], suggest.DidYouMean(args[0], catalog.Names()))
			}
			fmt.Fprintf(env.Stdout, "%s\nSeverity: %s. Category: %s.\n", rule.Page(), rule.Severity, rule.Category)
			return nil
		},
	}
}
