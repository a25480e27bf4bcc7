module ttt4

go 1.22
