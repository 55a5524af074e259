package dev.dimension.rtype.web;

import static dev.dimension.rtype.web.Processes.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.rtype.client.art.Ramp;
import dev.dimension.rtype.shared.Field;
import dev.dimension.rtype.shared.components.Pilot;
import dev.dimension.rtype.shared.components.Position;
import dev.dimension.rtype.shared.components.Shot;
import dev.dimension.rtype.shared.messages.Say;
import dev.dominion.ecs.api.Dominion;
import java.net.URI;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** R-Type in real browsers, played by key events. .ci/browsers runs it. */
class PageTest extends PageFixture {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final int DESKTOPS_SEAT = 0;
    private static final int PAGES_SEAT = 1;
    private static final int CORNER = 50;

    @ParameterizedTest
    @CsvSource({"Chromium, webtransport, wasm", "Chromium, websocket, js", "Firefox, webtransport, wasm"})
    void aBrowserAndADesktopPlayOneRoom(String browser, String protocol, String build) throws Exception {
        startBrowser(browser);
        tab.preload("""
                window.sounds = 0;
                const start = AudioBufferSourceNode.prototype.start;
                AudioBufferSourceNode.prototype.start = function() {
                  if (this.buffer.getChannelData(0).some((sample) => sample > 0.05)) window.sounds++;
                  start.call(this);
                };""");
        try (var desktop = new DesktopPlayer(server)) {
            tab.open(page + "?play&timeout=" + TIMEOUT + "&name=%3Cb%3EWeb&protocol=" + protocol
                    + (build.equals("js") ? "&js" : ""));
            tab.awaitTitle("Playing");
            assertThat(tab.evaluate("typeof main == 'function' ? 'js' : 'wasm'").asText())
                    .isEqualTo(build);

            tab.type("t" + MARKUP + Tab.ENTER);
            await("the page's chat line", () -> desktop.chat.contains("<b>Web: " + MARKUP));
            desktop.betweenFrames(() -> desktop.session.client().send(new Say("Zoë " + MARKUP)));
            tab.awaitConsole("Desktop: Zoë " + MARKUP);

            // Shots come first: from the right edge they would leave the field before a snapshot has them.
            Dominion world = desktop.session.world();
            awaitHolding(" ", "the page's shots", () -> desktop.betweenFrames(() -> hasShotOf(world, PAGES_SEAT)));
            desktop.hold("Down");
            desktop.hold("Right");
            awaitHolding(
                    Tab.UP + Tab.RIGHT,
                    "the page's ship to fly",
                    () -> desktop.betweenFrames(() -> isTopRight(world, PAGES_SEAT)));
            awaitHolding(" ", "the desktop's ship on the canvas", () -> isPaintedBottomRight(DESKTOPS_SEAT));

            assertThat(tab.evaluate("sounds").asInt()).isPositive();
            assertThat(tab.evaluate("document.querySelectorAll('img, b').length")
                            .asInt())
                    .isZero();
        }
    }

    @Test
    void thePageRemembersANameAndSaysWhatIsWrong() throws Exception {
        startBrowser("Chromium");
        tab.open(page + "?link=" + "%3Cb%3Edialup");
        await("the complaint", () -> tab.message().contains("<b>dialup"));

        tab.open(page);
        tab.awaitTitle("Menu");
        choose(5);
        tab.type(Tab.BACKSPACE.repeat(5) + "Ada" + Tab.ENTER);
        assertThat(tab.evaluate("localStorage['rtype.version'] + ' ' + localStorage['rtype.name']")
                        .asText())
                .isEqualTo("1 Ada");
        try (var desktop = new DesktopPlayer(server)) {
            tab.open(page + "?play&timeout=" + TIMEOUT);
            await("Ada to join", () -> desktop.chat.contains(": Ada joined"));
        }

        tab.open(page);
        tab.awaitTitle("Menu");
        serverProcess.close();
        choose(0);
        tab.awaitTitle("Could not join");
        tab.awaitConsole("No server answers at " + URI.create(page).getAuthority() + ": the server is down");
    }

    /** The keys repeat, as real ones do, since the page lets go of them whenever it loses the focus. */
    private void awaitHolding(String keys, String what, Callable<Boolean> condition) throws Exception {
        await(what, () -> {
            tab.hold(keys);
            tab.awaitTitle("Playing");
            return condition.call();
        });
    }

    private static boolean hasShotOf(Dominion world, int seat) {
        return world.findEntitiesWith(Shot.class).stream()
                .anyMatch(shot -> shot.comp().seat() == seat);
    }

    private static boolean isTopRight(Dominion world, int seat) {
        return world.findEntitiesWith(Pilot.class, Position.class).stream()
                .anyMatch(ship -> ship.comp1().seat() == seat && ship.comp2().isWithin(Field.WIDTH, 0, CORNER, CORNER));
    }

    /** The canvas is twice the field's size. */
    private boolean isPaintedBottomRight(int seat) throws Exception {
        return tab.evaluate("""
                        ((pixels) => Array.from({length: pixels.byteLength / 4}, (_, i) => pixels.getInt32(4 * i)).includes(%d))(
                          new DataView(document.querySelector('canvas').getContext('2d').getImageData(%d, %d, -%d, -%<d).data.buffer))
                        """.formatted(Ramp.ofSeat(seat).shade(2), 2 * Field.WIDTH, 2 * Field.HEIGHT, 2 * CORNER))
                .asBoolean();
    }
}
