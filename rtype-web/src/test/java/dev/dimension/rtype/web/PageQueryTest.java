package dev.dimension.rtype.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dimension.browser.WebProtocol;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.rtype.client.Launch;
import dev.dimension.rtype.shared.Protocol;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PageQueryTest {
    @Test
    void aBareAddressStartsAtTheMenu() {
        var query = new PageQuery(name -> null);
        assertThat(query.launch()).isEqualTo(new Launch(null, null, Link.perfect(), null, false));
        assertThat(query.protocol()).isEmpty();
    }

    @Test
    void aCodeLeadsToItsRoomWithOrWithoutPlay() {
        var query = new PageQuery(Map.of("play", "", "code", "ABC234 ", "mute", "", "protocol", "WebSocket")::get);
        assertThat(query.launch().request().mode()).isEqualTo(RoomRequest.Mode.BY_CODE);
        assertThat(query.launch().muted()).isTrue();
        assertThat(query.protocol()).contains(WebProtocol.WEBSOCKET);
    }

    @Test
    void aMistakeIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(new PageQuery(Map.of("code", "ABC")::get)::launch)
                .withMessageContaining("six letters");
        assertThatIllegalArgumentException()
                .isThrownBy(new PageQuery(Map.of("protocol", "udp")::get)::protocol)
                .withMessageContaining("webtransport or websocket");
    }

    @Test
    void aTimeoutReachesTheProtocolAndAWrongOneIsNamed() {
        try {
            new PageQuery(Map.of("timeout", "300")::get).applyTimeout();
            assertThat(Protocol.settings().timeout()).hasSeconds(300);

            assertThatThrownBy(new PageQuery(Map.of("timeout", "soon")::get)::applyTimeout)
                    .hasMessageContaining("1 to 999 seconds, not 'soon'");
        } finally {
            System.clearProperty(Protocol.TIMEOUT_PROPERTY);
        }
    }
}
