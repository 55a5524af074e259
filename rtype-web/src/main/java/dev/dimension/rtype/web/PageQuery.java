package dev.dimension.rtype.web;

import dev.dimension.browser.WebProtocol;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.rtype.client.Launch;
import dev.dimension.rtype.shared.Protocol;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What follows the question mark in the page's address, in place of the desktop's flags. A mistake in it throws an
 * IllegalArgumentException that says what is wrong.
 */
record PageQuery(Function<String, @Nullable String> parameters) {
    Launch launch() {
        return new Launch(
                null,
                request(),
                get("link").map(Link::named).orElse(Link.perfect()),
                get("name").orElse(null),
                get("mute").isPresent());
    }

    /** A page has no command line to set system properties with. */
    void applyTimeout() {
        get("timeout").ifPresent(seconds -> System.setProperty(Protocol.TIMEOUT_PROPERTY, seconds));
        var unused = Protocol.settings(); // A mistake shows now, and not at the first join.
    }

    /** The only protocol to try, if one was asked for. */
    Optional<WebProtocol> protocol() {
        return get("protocol").map(name -> switch (name.toLowerCase(Locale.ROOT)) {
            case "webtransport" -> WebProtocol.WEBTRANSPORT;
            case "websocket" -> WebProtocol.WEBSOCKET;
            default ->
                throw new IllegalArgumentException("The protocol is webtransport or websocket, not '" + name + "'.");
        });
    }

    private @Nullable RoomRequest request() {
        String code = get("code").orElse(null);
        if (code == null) {
            return get("play").isPresent() ? RoomRequest.joinOrCreate(Protocol.ROOM_KIND) : null;
        }
        if (code.length() != Protocol.CODE_LENGTH) {
            throw new IllegalArgumentException("A code has six letters and digits, unlike '" + code + "'.");
        }
        return RoomRequest.byCode(code);
    }

    private Optional<String> get(String name) {
        return Optional.ofNullable(parameters.apply(name)).map(String::strip);
    }
}
