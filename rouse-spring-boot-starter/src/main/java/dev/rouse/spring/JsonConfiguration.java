package dev.rouse.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rouse.JsonCodec;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import tools.jackson.databind.json.JsonMapper;

/** Has args and results converted by the application's mapper, which is of Jackson 3 in Boot 4 and of 2 in Boot 3. */
final class JsonConfiguration {
    private JsonConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    static final class Jackson3 {
        @Bean
        @ConditionalOnMissingBean
        @ConditionalOnSingleCandidate(JsonMapper.class)
        JsonCodec rouseJackson3Codec(JsonMapper mapper) {
            return new JsonCodec() {
                @Override
                public String write(Object value) {
                    return mapper.writeValueAsString(value);
                }

                @Override
                public <T> T read(String json, Class<T> type) {
                    return mapper.readValue(json.getBytes(UTF_8), type); // faster than from long text
                }
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ObjectMapper.class)
    static final class Jackson2 {
        @Bean
        @ConditionalOnMissingBean
        @ConditionalOnSingleCandidate(ObjectMapper.class)
        JsonCodec rouseJackson2Codec(ObjectMapper mapper) {
            return new JsonCodec() {
                @Override
                public String write(Object value) {
                    try {
                        return mapper.writeValueAsString(value);
                    } catch (JsonProcessingException e) {
                        throw new IllegalArgumentException(e.getMessage(), e);
                    }
                }

                @Override
                public <T> T read(String json, Class<T> type) {
                    try {
                        return mapper.readValue(json, type);
                    } catch (JsonProcessingException e) {
                        throw new IllegalArgumentException(e.getMessage(), e);
                    }
                }
            };
        }
    }
}
