package dev.rouse.engine.claim;

import static java.util.Comparator.reverseOrder;

import dev.rouse.engine.wake.Lane;
import dev.rouse.engine.wake.Position;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The lanes that may have jobs, and the order in which a claim tries them: queues take turns, and within a queue
 * higher priorities come first. Not thread-safe.
 */
final class Cursors {
    /** Larger claims gain little, and take longer to reach the handlers. */
    static final int MAX_JOBS = 4_000;

    /** Below this the work for each lane outweighs the work for its jobs. */
    private static final int MIN_SHARE = 100;

    /** A lane to claim from, with the room of its whole queue. */
    record Scan(Lane lane, Position from, int room) {}

    /** By queue, the one served longest ago first, and then by falling priority. */
    private final Map<String, Map<Integer, Cursor>> queues = new LinkedHashMap<>();

    void hint(Lane lane, Position position, boolean old) {
        cursor(lane).hint(position, old);
    }

    List<Scan> plan(ToIntFunction<String> roomOfQueue, long now) {
        queues.values().forEach(lanes -> lanes.values().removeIf(cursor -> cursor.isBlank(now)));
        queues.values().removeIf(Map::isEmpty);

        List<Scan> scans = new ArrayList<>();
        queues.forEach((queue, lanes) -> {
            int room = roomOfQueue.applyAsInt(queue);
            lanes.forEach((priority, cursor) -> {
                Position from = room > 0 ? cursor.start(now) : null;
                if (from != null) {
                    scans.add(new Scan(new Lane(queue, priority), from, room));
                }
            });
        });
        return shared(scans);
    }

    /** Notes what a claim found in a lane, and sends its queue to the back of the line. */
    void advance(Lane lane, @Nullable Position resumeAt, long began, long ended) {
        cursor(lane).advance(resumeAt, began, ended);
        queues.put(lane.queue(), queues.remove(lane.queue()));
    }

    /** See {@link Cursor#hasJustPassed}. */
    boolean hasJustPassed(Lane lane, Position position) {
        return cursor(lane).hasJustPassed(position);
    }

    boolean isRescanning() {
        return queues.values().stream()
                .flatMap(lanes -> lanes.values().stream())
                .anyMatch(Cursor::isRescanning);
    }

    boolean isEmpty() {
        return queues.isEmpty();
    }

    /** Keeps one deep queue from filling the whole claim. */
    private static List<Scan> shared(List<Scan> scans) {
        if (scans.size() < 2) {
            return scans;
        }
        long queues = scans.stream().map(scan -> scan.lane().queue()).distinct().count();
        int share = (int) Math.max(MIN_SHARE, MAX_JOBS / queues);
        return scans.stream()
                .map(scan -> new Scan(scan.lane(), scan.from(), Math.min(scan.room(), share)))
                .toList();
    }

    private Cursor cursor(Lane lane) {
        return queues.computeIfAbsent(lane.queue(), queue -> new TreeMap<>(reverseOrder()))
                .computeIfAbsent(lane.priority(), priority -> new Cursor());
    }
}
