package dev.rouse.cli;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rouse.rig.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheInvalidationExampleTest {
    @Test
    void theCacheFollowsATriggerAndOutlivesALostConnection(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        Process example = new ProcessBuilder(
                        Programs.JAVA,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"), // what rouse.jar holds, which is built after the tests
                        "../examples/cache-invalidation/CacheInvalidation.java")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(example.waitFor(2, MINUTES)).isTrue();
        } finally {
            example.destroy();
        }

        assertThat(Files.readAllLines(output))
                .containsSequence("Tea costs 300", "Tea still costs 300")
                .containsSubsequence(
                        "  (signal: forget tea)", "Tea costs 350", "  (gap: forget everything)", "Tea costs 400");
        assertThat(example.exitValue()).isZero();
    }
}
