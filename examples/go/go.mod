module example.com/game

go 1.26.0

require github.com/vantage-dice/vantage v0.0.0

require golang.org/x/sys v0.49.0 // indirect

// Point this at your checkout of Vantage.
replace github.com/vantage-dice/vantage => ../..
