package dev.rouse.engine.claim;

import dev.rouse.engine.loop.TimeBudget;
import dev.rouse.engine.wake.Position;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Where the next claim in one lane begins. Claims resume where the last one ended, because the index behind that
 * may be full of dead rows that an old snapshot keeps from being pruned. A hint moves the cursor back.
 *
 * <p>A recent position has few rows after it, so it is taken up at once. An old one may mean stepping over all those
 * dead rows, so such rescans are held to a share of the time, which costs nothing while they are quick.
 */
final class Cursor {
    private static final int RECENT_CLAIMS = 4;

    private final TimeBudget rescans = new TimeBudget(5, Duration.ofSeconds(10));

    /** Where the latest claims began, while the lane has had more. */
    private final Queue<Position> recentStarts = new ArrayDeque<>();

    /** Null when the lane has nothing more, as far as is known. */
    private @Nullable Position next;

    /** An old position that waits for the budget. */
    private @Nullable Position rescanFrom;

    /** During a rescan, where it ends: at the place that the cursor had reached before. */
    private @Nullable Position rescanUntil;

    void hint(Position position, boolean old) {
        if (next != null && !position.isBefore(next)) {
            return;
        }
        if (old) {
            rescanFrom = rescanFrom == null ? position : Position.earlier(rescanFrom, position);
        } else {
            next = position;
        }
    }

    /** Where to claim from now, or null if not at all. */
    @Nullable
    Position start(long now) {
        if (rescanFrom != null && rescans.restLeft(now) == 0) {
            rescanUntil = next == null ? rescanFrom : next;
            next = Position.earlier(rescanFrom, rescanUntil);
            rescanFrom = null;
        }
        return next;
    }

    /**
     * Notes a claim that ran from {@code began} to {@code ended}.
     *
     * @param resumeAt where to go on, or null if the lane has nothing more
     */
    void advance(@Nullable Position resumeAt, long began, long ended) {
        if (next == null || resumeAt == null) {
            recentStarts.clear();
        } else if (recentStarts.add(next) && recentStarts.size() > RECENT_CLAIMS) {
            recentStarts.remove();
        }
        next = resumeAt;
        if (rescanUntil != null) {
            rescans.spend(began, ended);
            if (resumeAt == null || !resumeAt.isBefore(rescanUntil)) {
                rescanUntil = null;
            }
        }
    }

    /**
     * Whether the latest claims cover this position. A survey of a busy lane nearly always sights a job that they took
     * while it ran. If one was really missed, a later survey sights it again.
     */
    boolean hasJustPassed(Position position) {
        return !recentStarts.isEmpty() && !position.isBefore(recentStarts.element());
    }

    boolean isRescanning() {
        return rescanUntil != null;
    }

    /** Whether a new cursor would do just the same. */
    boolean isBlank(long now) {
        return next == null && rescanFrom == null && rescans.restLeft(now) == 0;
    }
}
