// Sim solves and simulates dice rolls, and guards a game's odds.
// Run "sim --help" for its commands.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/vantage-dice/vantage/internal/cli"
)

// commands holds a constructor from each command's file, which adds it in init.
var commands []func() *cobra.Command

func main() {
	root := &cobra.Command{
		Use:   "sim",
		Short: "Exact and simulated dice odds for tabletop game designers",
		Example: `  sim odds 3d6kh2
  sim odds move stat=1 with=aid
  sim init my-game && sim run my-game/study.toml`,
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	os.Exit(cli.Main(root))
}
