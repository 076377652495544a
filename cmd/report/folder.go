package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/vantage-dice/vantage/reports"
)

func folderFlagNames() []string { return []string{"output"} }

func (f *flags) folderFlags(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.folder, "output", "o", "out", "the `FOLDER` to write into")
}

func (f *flags) writeFolder(cmd *cobra.Command, args []string) error {
	writer, err := reports.NewWriter(f.folder, f.options)
	if err != nil {
		return err
	}
	results, err := f.results(cmd, args)
	if err != nil {
		return err
	}
	receipt, err := writer.Write(cmd.Context(), results)
	if err != nil {
		return err
	}
	for _, file := range receipt.Files {
		fmt.Fprintln(cmd.OutOrStdout(), file)
	}
	return nil
}
