package dev.rouse.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A secret that can stand in a URL, a header or a cookie as it is. */
record Token(String text, String printed) {
    static final String VARIABLE = "ROUSE_DASHBOARD_TOKEN";
    static final String METRICS_VARIABLE = "ROUSE_METRICS_TOKEN";

    static Token generate() {
        byte[] random = new byte[16];
        new SecureRandom().nextBytes(random);
        String text = HexFormat.of().formatHex(random);
        return new Token(text, text);
    }

    /** The dashboard's: the one in the environment, or else a new one. */
    static Token choose() {
        return in(VARIABLE).orElseGet(Token::generate);
    }

    static Optional<Token> in(String variable) {
        String fixed = requireNonNullElse(System.getenv(variable), "").strip();
        if (fixed.isEmpty()) {
            return Optional.empty();
        }
        if (!fixed.matches("[\\w.~-]{16,}")) {
            throw new IllegalArgumentException(
                    variable + " must be at least 16 letters, digits or any of . _ ~ - as from: openssl rand -hex 16");
        }
        return Optional.of(new Token(fixed, "$" + variable));
    }

    /** In a time that depends only on the length of what is offered. */
    boolean matches(@Nullable String offered) {
        return offered != null && MessageDigest.isEqual(offered.getBytes(UTF_8), text.getBytes(UTF_8));
    }

    /** For printing. A fixed one is only named, since logs would keep it. */
    @Override
    public String toString() {
        return printed;
    }
}
