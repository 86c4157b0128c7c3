package dev.rouse.chaos.testbed;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.util.Set;

/** Copies a running server's files, as {@code pg_basebackup} would if the embedded distribution had it. */
final class BaseBackup {
    private BaseBackup() {}

    static void take(Server source, Path target) throws IOException, SQLException {
        try (Sql sql = source.connect()) {
            boolean renamed = sql.number("SHOW server_version_num") >= 150000;
            sql.execute(renamed ? "SELECT pg_backup_start('', true)" : "SELECT pg_start_backup('', true, false)");
            Files.walkFileTree(source.data(), new Copier(source.data(), target));
            String stop = renamed ? "pg_backup_stop(false)" : "pg_stop_backup(false, false)";
            Files.writeString(target.resolve("backup_label"), sql.text("SELECT labelfile FROM " + stop));
        }
    }

    /** Files change and vanish during the copy. Replaying the WAL mends both. */
    private static final class Copier extends SimpleFileVisitor<Path> {
        private static final Set<String> LEFT_EMPTY = Set.of("pg_wal", "pg_replslot", "pg_dynshmem");

        private final Path source;
        private final Path target;

        Copier(Path source, Path target) {
            this.source = source;
            this.target = target;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) throws IOException {
            copy(directory);
            return LEFT_EMPTY.contains(directory.getFileName().toString())
                    ? FileVisitResult.SKIP_SUBTREE
                    : FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
            try {
                if (!file.getFileName().toString().startsWith("postmaster.")) {
                    copy(file);
                }
                return FileVisitResult.CONTINUE;
            } catch (IOException e) {
                return visitFileFailed(file, e);
            }
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
            if (failure instanceof NoSuchFileException) {
                return FileVisitResult.CONTINUE;
            }
            throw failure;
        }

        private void copy(Path path) throws IOException {
            Files.copy(path, target.resolve(source.relativize(path)));
        }
    }
}
