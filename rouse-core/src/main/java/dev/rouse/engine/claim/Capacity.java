package dev.rouse.engine.claim;

import java.util.List;
import java.util.Map;

/** What claimed jobs are handed to. It wakes the {@link Claimer} when it has room again. */
public interface Capacity {
    /** The most args and metadata that a worker holds for jobs that have yet to start. */
    long MAX_BYTES = 16 << 20;

    /** How many jobs of this queue to claim now. */
    int room(String queue);

    /** How many of them may be under a limit. Each holds a place from its claim on, so it must be next to start. */
    int roomUnderLimits(String queue);

    /** How many bytes of jobs to claim now, over all queues. */
    long roomInBytes();

    /** Takes each queue's jobs in the order in which they should start. */
    void accept(Map<String, List<ClaimedJob>> jobsByQueue);
}
