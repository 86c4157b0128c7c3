package dev.rouse;

import static dev.rouse.JobState.DEAD;
import static dev.rouse.JobState.SUCCEEDED;
import static dev.rouse.Unique.REPLACE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rouse.support.DatabaseTest;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large args lie apart from their job, and must follow it wherever it goes. */
class LargeArgsTest extends DatabaseTest {
    private static final JobType<String> TEXT = JobType.of("text", String.class);

    private final Random random = new Random(1);
    private final String large = letters(30_000);

    @ParameterizedTest
    @ValueSource(ints = {1_690, 1_700, 5_000, 1_000_000})
    void theyReachTheHandlerAndTheHistoryByEveryWayIn(int length) {
        List<String> texts = random.ints(7).mapToObj(_ -> letters(length)).toList();
        Map<Long, String> sent = new HashMap<>();
        for (List<Job<String>> jobs : List.of(
                List.of(TEXT.job(texts.get(0))),
                List.of(TEXT.job(texts.get(1)), TEXT.job("small"), TEXT.job(texts.get(2))),
                List.of(
                        TEXT.job(texts.get(3)).orderKey("k"),
                        TEXT.job(texts.get(4)).tenant("t")))) {
            List<Enqueued> results = rouse.enqueueAll(jobs);
            for (int i = 0; i < jobs.size(); i++) {
                sent.put(results.get(i).id(), jobs.get(i).args());
            }
        }
        sent.put(number("SELECT rouse.enqueue('text', to_jsonb(?::text))", texts.get(5)), texts.get(5));
        sent.put(
                number("SELECT rouse.enqueue('text', to_jsonb(?::text), unique_key => 'k')", texts.get(6)),
                texts.get(6));
        Map<Long, String> received = new ConcurrentHashMap<>();

        rouse.worker().handle(TEXT, job -> received.put(job.id(), job.args())).start();

        awaitCount(SUCCEEDED, sent.size());
        assertThat(received)
                .isEqualTo(sent)
                .containsOnlyKeys(LongStream.rangeClosed(1, 8).boxed().toList());
        assertThat(stored()).isEqualTo(length + 2 > 1_700 ? 7 : 0);
        sent.forEach((id, text) -> assertThat(argsOf(id)).isEqualTo(text));
    }

    @Test
    void theyAreWrittenOnceHoweverOftenTheJobMoves() {
        long id = rouse.enqueue(TEXT.job(large).maxAttempts(1)).id();
        List<String> written = sql("SELECT xmin FROM rouse.large_args");
        List<String> received = new CopyOnWriteArrayList<>();
        rouse.worker()
                .handle(TEXT, job -> {
                    received.add(job.args());
                    if (received.size() == 1) {
                        throw new IllegalStateException("not yet");
                    }
                })
                .start();

        awaitState(id, DEAD);
        rouse.retry(id);
        awaitState(id, SUCCEEDED);

        assertThat(received).containsExactly(large, large);
        assertThat(sql("SELECT xmin FROM rouse.large_args")).hasSize(1).isEqualTo(written);
    }

    @Test
    void replacingChangesThemAndADuplicateStoresNone() {
        long id = rouse.enqueue(TEXT.job("small").uniqueKey("k")).id();
        for (String text : List.of(large, letters(5_000), "small again")) {
            rouse.enqueue(TEXT.job(text).uniqueKey("k", REPLACE));
            rouse.enqueue(TEXT.job(letters(5_000)).uniqueKey("k"));

            assertThat(argsOf(id)).isEqualTo(text);
        }
        assertThat(stored()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theyGoWhenTheRetentionEnds(int retentionMillis) {
        rouse.enqueue(TEXT.job(large));
        long waiting = rouse.enqueue(TEXT.job(large).delay(Duration.ofHours(1))).id();

        rouse.worker()
                .handle(TEXT.retention(Duration.ofMillis(retentionMillis)), job -> {})
                .start();

        eventually().until(() -> stored() == 1);
        assertThat(argsOf(waiting)).isEqualTo(large);
    }

    @Test
    void theyGoWithAJobThatIsDeleted() {
        long waiting = rouse.enqueue(TEXT.job(large)).id();
        long finished = rouse.enqueue(TEXT.job(large)).id();
        rouse.cancel(finished);

        rouse.delete(waiting);
        assertThat(stored()).isOne();
        assertThat(argsOf(finished)).isEqualTo(large);

        rouse.delete(finished);
        assertThat(stored()).isZero();
    }

    @Test
    void aLargeBodyIsReceivedAndGoesWithItsMessage() {
        MessageQueue queue = rouse.messages("q");
        queue.sendAll(List.of(Message.of(large), Message.of(large), Message.of(large)));

        Received first = queue.receive(1, Duration.ofHours(1)).getFirst();
        assertThat(first.body(String.class)).isEqualTo(large);
        sql("SELECT rouse.ack(?::text)", first.receipt());
        assertThat(queue.pop(1).getFirst().body(String.class)).isEqualTo(large);
        assertThat(stored()).isOne();

        queue.purge();
        assertThat(stored()).isZero();
    }

    @Test
    void theyAreNotReadUnderALeaseThatIsLost() {
        long id = rouse.enqueue(TEXT.job(large)).id();
        sql("UPDATE rouse.job SET lease = 2");

        assertThat(sql("SELECT job_id FROM rouse.read_large_args(ARRAY[?], 2)", id))
                .hasSize(1);
        assertThat(sql("SELECT job_id FROM rouse.read_large_args(ARRAY[?], 1)", id))
                .isEmpty();
    }

    private String letters(int length) {
        return random.ints(length, 'a', 'z')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    private String argsOf(long id) {
        return job(id).args().text().replace("\"", "");
    }

    private long stored() {
        return number("SELECT count(*) FROM rouse.large_args");
    }
}
