package dev.dimension.rtype.web;

import dev.dimension.browser.Browser;
import dev.dimension.endpoint.Destination;
import dev.dimension.endpoint.platform.Platform;
import dev.dimension.rtype.client.Launch;
import dev.dimension.rtype.client.Route;
import dev.dimension.rtype.client.audio.Speaker;
import dev.dimension.rtype.client.render.Canvas;
import dev.dimension.rtype.client.render.Pictures;
import dev.dimension.rtype.client.screens.Game;
import dev.dimension.rtype.client.screens.PageEdition;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;

/** The page's entry point: it reads the devices and gives the {@link Game} a frame at a time. */
public final class GamePage {
    private final HTMLDocument document = HTMLDocument.current();
    private final CanvasSurface surface = new CanvasSurface((HTMLCanvasElement) document.getElementById("screen"));
    private final Canvas canvas = new Canvas(new Pictures(), surface);
    private final Game game;
    private final PageInput input;
    private long lastFrameNanos = System.nanoTime();
    private String title = "";

    private GamePage(Launch launch, Platform platform) {
        var edition = new PageEdition(platform, Route.to(new Destination(Browser.host(), Browser.port())));
        game = new Game(launch, new Speaker(new WebAudio()::load), new StoredProfile(), edition);
        input = new PageInput(game);
    }

    public static void main(String[] args) {
        HTMLElement message = HTMLDocument.current().getElementById("message");
        try {
            var query = new PageQuery(GamePage::parameter);
            query.applyTimeout();
            new GamePage(query.launch(), query.protocol().map(Browser::platform).orElseGet(Platform::system)).start();
            message.setHidden(true);
        } catch (IllegalArgumentException e) {
            message.setTextContent("R-Type cannot start: " + e.getMessage());
        }
    }

    private void start() {
        var frames = Browser.onFrame(this::frame);
        Window window = Window.current();
        // A player who closes the tab gives the seat up at once. One who comes back to a kept page starts afresh.
        window.addEventListener("pagehide", hidden -> {
            frames.close();
            game.close();
            window.addEventListener("pageshow", shown -> window.getLocation().reload());
        });
    }

    private void frame() {
        long now = System.nanoTime();
        surface.begin();
        game.frame(canvas, input.poll(), (now - lastFrameNanos) / 1e9f);
        lastFrameNanos = now;
        if (!title.equals(game.title())) {
            title = game.title();
            document.setTitle(title);
        }
    }

    @JSBody(params = "name", script = "return new URLSearchParams(location.search).get(name);")
    private static native @Nullable String parameter(String name);
}
