package dev.rouse.chaos.testbed;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A direct connection to a server, for setting up and observing. No fault in the proxy reaches it. */
public final class Sql implements AutoCloseable {
    private final Connection connection;

    public Sql(String url) throws SQLException {
        connection = DriverManager.getConnection(url);
    }

    /** Takes the rows of a query, one at a time. */
    public interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public void forEachRow(String query, RowReader reader) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                reader.read(rows);
            }
        }
    }

    /** The first value that the query returns. */
    public String text(String query) throws SQLException {
        List<String> values = new ArrayList<>();
        forEachRow(query, row -> values.add(row.getString(1)));
        return values.getFirst();
    }

    public long number(String query) throws SQLException {
        return Long.parseLong(text(query));
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
