package dev.rouse.engine.monitor;

import dev.rouse.JobFilter;
import dev.rouse.engine.manage.Part;
import dev.rouse.engine.manage.Where;
import dev.rouse.engine.sql.Database;
import dev.rouse.engine.sql.Row;
import dev.rouse.monitor.Count;
import dev.rouse.monitor.ErrorGroup;
import java.sql.SQLException;
import java.util.List;

/** Counts jobs in a sample from {@code rouse.sample}, which is all of them unless they are many. */
record Estimates(Database database) {
    Count count(JobFilter filter) {
        Where where = new Where(filter);

        return where.parts().stream()
                .map(part -> database.one(
                        "SELECT count(id), max(weight) " + sampled(part, where),
                        row -> count(row, 1),
                        where.parameters()))
                .reduce(Count.NONE, Count::plus);
    }

    List<ErrorGroup> errorGroups(JobFilter filter) {
        Where where = new Where(filter);
        return database.list(
                "SELECT kind, error_group, count(*), max(weight), max(id), max(finished_at) "
                        + sampled(Part.DEAD, where)
                        + "WHERE id IS NOT NULL GROUP BY 1, 2 ORDER BY 3 DESC, 5 DESC LIMIT 100",
                row -> new ErrorGroup(row.text(1), row.text(2), count(row, 3), row.int64(5), row.time(6)),
                where.parameters());
    }

    /** A filter that names its jobs needs no sample. OFFSET keeps it a look-up by id, whatever the statistics say. */
    private static String sampled(Part part, Where where) {
        return """
                FROM %s LEFT JOIN LATERAL (
                    SELECT id, kind, error_group, finished_at FROM rouse.jobs WHERE %s AND %s AND %s OFFSET 0
                ) matching ON true
                """.formatted(
                        where.namesIds() ? "(SELECT 1 AS weight) whole" : "rouse.sample('" + part.sqlName() + "')",
                        where.namesIds() ? "true" : "id = ANY (ids)",
                        part.condition(),
                        where.sql());
    }

    private static Count count(Row row, int column) throws SQLException {
        double weight = row.float64(column + 1);
        return new Count(Math.round(row.int64(column) * weight), weight > 1);
    }
}
