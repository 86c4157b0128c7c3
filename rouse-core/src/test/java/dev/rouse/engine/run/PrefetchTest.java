package dev.rouse.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrefetchTest {
    @ParameterizedTest(name = "{1} jobs of {2}, {0} at once: {3}")
    @CsvSource(textBlock = """
            10,  0,      PT0S,        0
            10,  3,      PT0.000001S, 3
            10,  100000, PT0.000001S, 8000
            200, 100000, PT0.01S,     1200
            10,  100000, PT2S,        0
            """)
    void holdsWhatWillStartSoonAndNoMoreThanHasFinished(int concurrency, int jobs, Duration each, int expected) {
        Prefetch prefetch = new Prefetch(concurrency, 1);

        for (int i = 0; i < jobs; i++) {
            prefetch.finished(each.toNanos());
        }

        assertThat(prefetch.size()).isEqualTo(expected);
    }

    @Test
    void holdsNoMoreThanFitInMemoryGoingByTheLatestClaim() {
        Prefetch prefetch = new Prefetch(10, 1);
        for (int i = 0; i < 10_000; i++) {
            prefetch.finished(1_000);
        }

        prefetch.claimed(3, 3 << 20);
        assertThat(prefetch.size()).isEqualTo(16);

        prefetch.claimed(3, 120);
        assertThat(prefetch.size()).isEqualTo(8_000);
    }
}
