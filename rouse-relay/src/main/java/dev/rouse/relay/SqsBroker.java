package dev.rouse.relay;

import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.SqsClientBuilder;
import software.amazon.awssdk.services.sqs.model.SqsException;

/** An Amazon SQS queue. A request carries ten messages, so the speed comes from many requests at once. */
final class SqsBroker implements Broker {
    private static final Pattern REGION_IN_HOST =
            Pattern.compile("(?:^|\\.)sqs(?:-fips)?\\.([a-z]+(?:-[a-z]+)+-\\d+)\\.");

    private final BrokerUrl url;
    private final URI endpoint;
    private final String queueUrl;
    private final Region region;

    SqsBroker(BrokerUrl url) {
        url.allowOptions("region");
        url.require(
                url.path().matches("\\w+/[\\w-]{1,80}(\\.fifo)?"),
                "must be the queue's URL with sqs in place of https: sqs://sqs.REGION.amazonaws.com/ACCOUNT/QUEUE");
        url.require(url.user().isEmpty() == url.password().isEmpty(), "needs both of KEY_ID:SECRET@, or neither");
        this.url = url;
        endpoint = URI.create((url.scheme().equals("sqs") ? "https://" : "http://") + url.onlyHost());
        url.require(endpoint.getHost() != null, "has a host name that HTTP does not allow");
        queueUrl = endpoint + "/" + url.path();
        Matcher inHost = REGION_IN_HOST.matcher(url.onlyHost().name());
        String regionName = url.options().getOrDefault("region", inHost.find() ? inHost.group(1) : "");
        url.require(!regionName.isBlank(), "has no region in its host; add ?region=REGION");
        region = Region.of(regionName);
    }

    @Override
    public int batchSize() {
        return 10;
    }

    @Override
    public int concurrency() {
        return 32;
    }

    @Override
    public Link connect() throws BrokerException {
        SqsClientBuilder builder = SqsClient.builder()
                .endpointOverride(endpoint)
                .region(region)
                .overrideConfiguration(calls -> calls.apiCallTimeout(CONFIRM_TIMEOUT));
        if (!url.user().isEmpty()) {
            builder.credentialsProvider(
                    StaticCredentialsProvider.create(AwsBasicCredentials.create(url.user(), url.password())));
        }
        SqsLink link = new SqsLink(builder.build(), queueUrl);
        try {
            link.checkQueue();
            return link;
        } catch (SdkException e) {
            link.close();
            boolean wrongUrl = e instanceof SqsException reply
                    ? reply.statusCode() < 500 && !reply.isThrottlingException()
                    : String.valueOf(e.getMessage()).startsWith("Unable to load credentials");
            throw wrongUrl ? BrokerException.of(e, SdkException.class) : BrokerException.of(e);
        }
    }
}
