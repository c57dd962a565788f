// Package mix solves the game in which two players each pick a class.
package mix

// tiny is what counts as zero in the tableau.
const tiny = 1e-9

// Equilibrium returns how often to pick each class so that no class expects to beat the
// picks. score[i][j] is what i expects against j, from 0 to 1, and score[j][i] is the rest.
//
// It is the linear program of a zero-sum game, max Σy with (score+1)·y ≤ 1, whose y is
// the mix once scaled. The simplex method is written out, with Bland's rule against
// cycles, because gonum's takes other roundings on other processors.
func Equilibrium(score [][]float64) []float64 {
	n := len(score)
	tableau, basis := make([][]float64, n+1), make([]int, n)
	for i := range tableau {
		tableau[i] = make([]float64, 2*n+1)
	}
	gains, bound := tableau[n], 2*n
	for i, row := range score {
		for j, s := range row {
			tableau[i][j] = s + 1
		}
		tableau[i][n+i], tableau[i][bound], basis[i], gains[i] = 1, 1, n+i, 1
	}
	for column := 0; column < bound; column++ {
		if gains[column] <= tiny {
			continue
		}
		if row := tightest(tableau[:n], basis, column); row >= 0 {
			pivot(tableau, row, column)
			basis[row], column = column, -1
		}
	}
	mix := make([]float64, n)
	for i, variable := range basis {
		if y := tableau[i][bound]; variable < n && y > tiny {
			mix[variable] = y / -gains[bound]
		}
	}
	return mix
}

// tightest returns the row that first stops a column from growing, or -1.
func tightest(rows [][]float64, basis []int, column int) int {
	best, least := -1, 0.0
	for i, row := range rows {
		if row[column] <= tiny {
			continue
		}
		if room := row[len(row)-1] / row[column]; best < 0 || room < least || room == least && basis[i] < basis[best] {
			best, least = i, room
		}
	}
	return best
}

func pivot(tableau [][]float64, row, column int) {
	lead, divisor := tableau[row], tableau[row][column]
	for j := range lead {
		lead[j] /= divisor
	}
	for i, other := range tableau {
		if factor := other[column]; i != row {
			for j := range other {
				other[j] -= float64(factor * lead[j])
			}
		}
	}
}
