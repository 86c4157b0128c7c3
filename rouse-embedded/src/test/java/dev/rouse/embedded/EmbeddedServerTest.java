package dev.rouse.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedServerTest {
    @Test
    void isDurableListensOnLoopbackAndAsksForItsPassword() throws Exception {
        try (var server = EmbeddedServer.builder().start()) {
            assertThat(show(server.url(), "fsync")).isEqualTo("on");
            assertThat(show(server.url(), "synchronous_commit")).isEqualTo("on");
            assertThat(show(server.url(), "listen_addresses")).isEqualTo("127.0.0.1");
            assertThatThrownBy(() -> show(server.url() + "-wrong", "fsync"))
                    .hasMessageContaining("password authentication failed");
        }
    }

    @Test
    void aStartThatFailsSaysWhatPostgresSaid(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("unrelated"), "");

        assertThatThrownBy(EmbeddedServer.builder().keepData(folder, "password")::start)
                .isInstanceOf(IOException.class)
                .hasMessageContaining("is not empty");
    }

    private static String show(String url, String setting) throws SQLException {
        try (var connection = DriverManager.getConnection(url);
                var rows = connection.createStatement().executeQuery("SHOW " + setting)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
