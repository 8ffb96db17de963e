package postgres

// NoRowsAs gives refusal if a query for one row found none, and otherwise the query's own error.
func NoRowsAs(err, refusal error) error {
	if NoRows(err) {
		return refusal
	}
	return err
}

// Map converts each of a query's rows. The result is never nil.
func Map[Row, T any](rows []Row, convert func(Row) T) []T {
	converted := make([]T, len(rows))
	for i, row := range rows {
		converted[i] = convert(row)
	}
	return converted
}
