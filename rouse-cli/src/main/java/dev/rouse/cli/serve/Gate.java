package dev.rouse.cli.serve;

import static jakarta.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static jakarta.servlet.http.HttpServletResponse.SC_SEE_OTHER;
import static jakarta.servlet.http.HttpServletResponse.SC_UNAUTHORIZED;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lets through only requests that name this server and have its token, or the cookie given in exchange for it. */
final class Gate implements Filter {
    /** No DNS answer can point these elsewhere, so a foreign page cannot take them as its own origin. */
    private static final Pattern ADDRESS = Pattern.compile("localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\p{XDigit}:.]+]");

    private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+)");

    private final Token token;
    private final List<String> hostNames;

    /** Opens only the metrics, so that a scraper's settings give nobody the jobs. */
    private final Optional<Token> metricsToken = Token.in(Token.METRICS_VARIABLE);

    /** Not the token, which may outlive this process: a browser sends a host's cookies to all of its ports. */
    private final Token session = Token.generate();

    Gate(Token token, List<String> hostNames) {
        if (metricsToken.filter(scraper -> token.matches(scraper.text())).isPresent()) {
            throw new IllegalArgumentException("%s must differ from %s, or a scraper could open the dashboard"
                    .formatted(Token.METRICS_VARIABLE, Token.VARIABLE));
        }
        this.token = token;
        this.hostNames = hostNames;
    }

    @Override
    public void doFilter(ServletRequest anyRequest, ServletResponse anyResponse, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = (HttpServletRequest) anyRequest;
        HttpServletResponse response = (HttpServletResponse) anyResponse;
        if (!isOurName(request.getServerName())) {
            refuse(
                    response,
                    SC_FORBIDDEN,
                    "This server does not go by that name. Use its IP address, or start it with --allow-host NAME.");
        } else if (hasTokenInAddress(request)) {
            exchange(request, response);
        } else if (hasCookie(request) || hasBearer(request, token) || isScrape(request)) {
            chain.doFilter(request, response);
        } else {
            response.setHeader("WWW-Authenticate", "Bearer");
            refuse(response, SC_UNAUTHORIZED, "Open the address that rouse printed when it started, with its token.");
        }
    }

    private boolean isOurName(String host) {
        return ADDRESS.matcher(host).matches() || hostNames.stream().anyMatch(host::equalsIgnoreCase);
    }

    private boolean hasTokenInAddress(HttpServletRequest request) {
        return request.getMethod().equals("GET") && token.matches(request.getParameter("token"));
    }

    private boolean isScrape(HttpServletRequest request) {
        return request.getServletPath().equals(MetricsServlet.PATH)
                && metricsToken.filter(scraper -> hasBearer(request, scraper)).isPresent();
    }

    private static boolean hasBearer(HttpServletRequest request, Token token) {
        Matcher bearer = BEARER.matcher(requireNonNullElse(request.getHeader("Authorization"), ""));
        return bearer.matches() && token.matches(bearer.group(1));
    }

    private boolean hasCookie(HttpServletRequest request) {
        return Stream.ofNullable(request.getCookies())
                .flatMap(Stream::of)
                .anyMatch(cookie -> session.matches(cookie.getValue()));
    }

    private void exchange(HttpServletRequest request, HttpServletResponse response) {
        Cookie cookie = new Cookie("rouse-" + request.getLocalPort(), session.text());
        cookie.setPath("/");
        cookie.setHttpOnly(true);
        cookie.setAttribute("SameSite", "Lax"); // so that a link in an alert opens; a GET changes nothing
        response.addCookie(cookie);
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("Location", "/");
        response.setStatus(SC_SEE_OTHER);
    }

    private static void refuse(HttpServletResponse response, int status, String advice) throws IOException {
        response.setStatus(status);
        response.setContentType("text/plain;charset=utf-8");
        response.getWriter().println(advice);
    }
}
