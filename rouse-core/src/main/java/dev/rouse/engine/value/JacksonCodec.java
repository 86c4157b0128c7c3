package dev.rouse.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rouse.JsonCodec;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** The default codec. */
public final class JacksonCodec implements JsonCodec {
    private final JsonMapper mapper = JsonMapper.builder()
            // Reading 2.5 as 2 would run the job on args that nobody gave.
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .addModule(new DirectConstructors())
            .build();

    // A reader has looked its deserializer up already, which the mapper does anew for each value.
    private final Map<Class<?>, ObjectReader> readers = new ConcurrentHashMap<>();

    @Override
    public String write(Object value) {
        return mapper.writeValueAsString(value);
    }

    @Override
    public <T> T read(String json, Class<T> type) {
        // Jackson reads long text from bytes at up to four times the speed.
        return readers.computeIfAbsent(type, mapper::readerFor).readValue(json.getBytes(UTF_8));
    }
}
