package dev.rouse.chaos.ledger;

import dev.rouse.chaos.fault.Incident;
import dev.rouse.chaos.load.Batch;
import dev.rouse.chaos.load.Receipt;
import dev.rouse.chaos.load.Role;
import dev.rouse.chaos.load.Task;
import dev.rouse.chaos.testbed.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Everything known when a run is over. The maps are by task key.
 *
 * @param orders the keys of the batches whose own row is in the database
 * @param states the state of each row in {@code rouse.jobs}
 * @param uniqueIds the ids of those rows that have a unique key. These and the states are all that Rouse has a say in.
 * @param writes how many rows each task's handler committed
 */
public record Evidence(
        List<Receipt> receipts,
        Set<Integer> orders,
        Map<Integer, List<String>> states,
        Map<Integer, Long> uniqueIds,
        Map<Integer, Integer> writes,
        Map<Integer, List<Run>> runs,
        List<Incident> incidents) {

    public static Evidence gather(List<Receipt> receipts, List<Incident> incidents, Sql sql, Path directory)
            throws SQLException, IOException {
        Set<Integer> orders = new HashSet<>();
        sql.forEachRow("SELECT batch FROM orders", row -> orders.add(row.getInt(1)));
        Map<Integer, List<String>> states = new HashMap<>();
        sql.forEachRow(
                "SELECT (args ->> 'key')::int, state FROM rouse.jobs WHERE kind LIKE '%task'",
                row -> states.computeIfAbsent(row.getInt(1), key -> new ArrayList<>(1))
                        .add(row.getString(2).intern()));
        Map<Integer, Long> uniqueIds = new HashMap<>();
        sql.forEachRow(
                "SELECT (args ->> 'key')::int, id FROM rouse.jobs WHERE unique_key IS NOT NULL",
                row -> uniqueIds.put(row.getInt(1), row.getLong(2)));
        Map<Integer, Integer> writes = new HashMap<>();
        sql.forEachRow("SELECT task FROM effects", row -> writes.merge(row.getInt(1), 1, Integer::sum));
        Map<Integer, List<Run>> runs = RunLog.readAll(directory).stream().collect(Collectors.groupingBy(Run::key));
        return new Evidence(receipts, orders, states, uniqueIds, writes, runs, incidents);
    }

    /**
     * Whether a batch committed. Where the reply was lost, the producer's own row decides. Without such a row either
     * answer is right, so any trace of one job commits the batch to all of them.
     */
    boolean committed(Receipt receipt) {
        if (receipt.reply() != Batch.Reply.UNKNOWN) {
            return receipt.reply() == Batch.Reply.COMMITTED;
        }
        Batch batch = receipt.batch();
        return batch.route().writesOrder()
                ? orders.contains(batch.key())
                : batch.tasks().stream().anyMatch(this::leftTrace);
    }

    /** Whether a job of a committed batch was dropped for its unique key. Without an answer either is right. */
    boolean dropped(Task task, Receipt receipt) {
        return task.role() == Role.UNIQUE
                && (receipt.answers().isEmpty() ? !leftTrace(task) : receipt.calledDuplicate(task));
    }

    boolean leftTrace(Task task) {
        return states.containsKey(task.key()) || runs.containsKey(task.key());
    }
}
