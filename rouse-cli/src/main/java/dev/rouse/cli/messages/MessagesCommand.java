package dev.rouse.cli.messages;

import dev.rouse.JobFilter;
import dev.rouse.JobState;
import dev.rouse.Jobs;
import dev.rouse.Message;
import dev.rouse.cli.database.Database;
import dev.rouse.cli.enqueue.Item;
import dev.rouse.cli.terminal.Exit;
import dev.rouse.cli.terminal.Json;
import dev.rouse.cli.terminal.Terminal;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "messages",
        description = "Sends and receives a queue's messages.",
        footer = "%nExample:%n  rouse messages send orders '{\"id\": 7}'%n  rouse messages receive orders%n"
                + "  rouse messages ack orders RECEIPT",
        subcommands = {
            SendCommand.class,
            TakeCommand.Receive.class,
            TakeCommand.Pop.class,
            ReceiptCommand.Ack.class,
            ReceiptCommand.Archive.class,
            ReceiptCommand.Extend.class,
            ReceiptCommand.Release.class,
            MessagesCommand.Redrive.class,
            MessagesCommand.Purge.class,
            MessagesCommand.Stats.class
        })
public final class MessagesCommand {
    @Command(
            name = "redrive",
            description = "Makes the dead messages visible again, with no receive counted.",
            footer = "%nExample:%n  rouse messages redrive orders")
    static final class Redrive extends QueueCommand {
        @Override
        public Integer call() throws IOException {
            try (Database database = options.open()) {
                long count = database.rouse().messages(queue).redrive();
                System.out.println("Brought back " + Item.MESSAGE.count(count) + ".");
            }
            return 0;
        }
    }

    @Command(
            name = "purge",
            description =
                    "Deletes the messages that wait, are received or are dead. It shows their number and asks first.",
            footer = "%nExample:%n  rouse messages purge orders --yes")
    static final class Purge extends QueueCommand {
        @Option(names = "--yes", description = "Does not ask. Without a terminal it is required.")
        private boolean yes;

        @Override
        public Integer call() throws IOException {
            try (Database database = options.open()) {
                if (!yes && !isConfirmed(database.rouse())) {
                    return Exit.report("Nothing was deleted.", Exit.REFUSED);
                }
                long count = database.rouse().messages(queue).purge();
                System.out.println("Deleted " + Item.MESSAGE.count(count) + ".");
            }
            return 0;
        }

        private boolean isConfirmed(Jobs jobs) {
            // Not the queue's stats, which also count the jobs that a purge leaves.
            long count = jobs.count(JobFilter.all()
                    .queue(queue)
                    .kind(Message.KIND)
                    .state(JobState.SCHEDULED, JobState.BLOCKED, JobState.READY, JobState.RUNNING, JobState.DEAD));
            return Terminal.confirms(
                    "delete " + Item.MESSAGE.count(count) + " from '" + queue + "', and any that arrive meanwhile");
        }
    }

    @Command(
            name = "stats",
            description = "Prints the queue's figures as a line of JSON. Received messages count as running.",
            footer = "%nExample:%n  rouse messages stats orders | jq .ready")
    static final class Stats extends QueueCommand {
        @Override
        public Integer call() throws IOException {
            try (Database database = options.open()) {
                Json.print(database.rouse().messages(queue).stats());
            }
            return 0;
        }
    }
}
