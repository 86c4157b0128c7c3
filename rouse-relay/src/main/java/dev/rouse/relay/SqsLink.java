package dev.rouse.relay;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResponse;
import software.amazon.awssdk.services.sqs.model.SqsException;

/** Sends a batch in as few requests as its size allows, and finds the entry to blame for one that fails. */
final class SqsLink implements Broker.Link {
    /** For one message, and for all those of a request together. */
    private static final int MAX_BYTES = 1 << 20;

    /** The errors that a message's content causes. "The sender's fault" also covers keys and permissions. */
    private static final Set<String> CONTENT_ERRORS =
            Set.of("InvalidMessageContents", "InvalidParameterValue", "BatchRequestTooLong", "MessageTooLong");

    private static final int BAD_REQUEST = 400;

    private final SqsClient sqs;
    private final String queueUrl;

    SqsLink(SqsClient sqs, String queueUrl) {
        this.sqs = sqs;
        this.queueUrl = queueUrl;
    }

    void checkQueue() {
        try {
            sqs.getQueueAttributes(ask -> ask.queueUrl(queueUrl).attributeNames(QueueAttributeName.QUEUE_ARN));
        } catch (SqsException e) { // a role may be allowed to send and not to look
            if (!String.valueOf(e.awsErrorDetails().errorCode()).startsWith("AccessDenied")) {
                throw e;
            }
        }
    }

    @Override
    public void send(List<Parcel> parcels) throws BrokerException {
        List<SqsEntry> request = new ArrayList<>();
        for (int i = 0; i < parcels.size(); i++) {
            SqsEntry entry = SqsEntry.of(parcels.get(i), i, queueUrl.endsWith(".fifo"));
            if (entry.bytes() > MAX_BYTES) {
                entry.parcel().refuse("it has %s bytes, and SQS takes %s".formatted(entry.bytes(), MAX_BYTES));
                continue;
            }
            if (entry.hasForbiddenCharacter()) {
                entry.parcel().refuse("it has the character U+FFFE or U+FFFF, which SQS forbids");
                continue;
            }
            if (entry.bytes() + request.stream().mapToInt(SqsEntry::bytes).sum() > MAX_BYTES) {
                post(request, parcels);
                request.clear();
            }
            request.add(entry);
        }
        if (!request.isEmpty()) {
            post(request, parcels);
        }
    }

    @Override
    public void close() {
        sqs.close();
    }

    private void post(List<SqsEntry> entries, List<Parcel> batch) throws BrokerException {
        try {
            answer(
                    sqs.sendMessageBatch(request -> request.queueUrl(queueUrl)
                            .entries(entries.stream().map(SqsEntry::request).toList())),
                    batch);
        } catch (SqsException e) {
            if (entries.size() > 1 && e.statusCode() == BAD_REQUEST && !e.isThrottlingException()) {
                for (SqsEntry alone : entries) { // one of them, or their size together, may be to blame
                    post(List.of(alone), batch);
                }
            } else if (entries.size() == 1 && blamesContent(e.awsErrorDetails().errorCode())) {
                entries.getFirst().parcel().refuse(String.valueOf(e.getMessage()));
            } else {
                throw BrokerException.of(e);
            }
        }
    }

    /** A request can succeed while any of its entries fails. */
    private void answer(SendMessageBatchResponse reply, List<Parcel> batch) {
        reply.successful()
                .forEach(entry -> batch.get(Integer.parseInt(entry.id())).confirm());
        for (BatchResultErrorEntry error : reply.failed()) {
            Parcel parcel = batch.get(Integer.parseInt(error.id()));
            String reason = error.code() + ": " + error.message();
            if (blamesContent(error.code())) {
                parcel.refuse(reason);
            } else {
                parcel.defer(reason);
            }
        }
    }

    /** Some codes come with the prefix {@code AWS.SimpleQueueService}. */
    private static boolean blamesContent(@Nullable String code) {
        return code != null && CONTENT_ERRORS.contains(code.substring(code.lastIndexOf('.') + 1));
    }
}
