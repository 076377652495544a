package main

func init() { register("startup", "a small question, from start to exit", startup) }

func startup(b *bench) error {
	sim, err := b.program("sim")
	if err != nil {
		return err
	}
	best, err := b.bestOf(10*b.runs, b.process(sim, "odds", "2d6"))
	if err != nil {
		return err
	}
	return b.table([]string{"command", "time", "memory"}, [][]string{{"sim odds 2d6", duration(best[0].wall), megabytes(best[0].peak)}})
}
