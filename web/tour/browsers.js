// Starts WebKit and Firefox through drivers that are already installed. Selenium's Builder would download its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

const {
  WEBKIT_DRIVER = "WebKitWebDriver",
  GECKODRIVER = "geckodriver",
  XVFB = "Xvfb",
  FIREFOX,
} = process.env;

/** Large enough that the board does not follow the action, as it does on a phone. */
const WINDOW = { width: 1200, height: 900 };

/** With no graphics card OpenGL is Mesa's software, which now and then crashes WebKit's page. */
const WITHOUT_OPENGL = { WEBKIT_DISABLE_COMPOSITING_MODE: "1", WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1" };

async function openSession(program, capabilities, env, cleanUp) {
  const port = await findFreePort();
  const service = new DriverService(program, { port, args: [`--port=${port}`], env, loopback: true });
  cleanUp(() => service.kill());
  const driver = WebDriver.createSession(new Executor(new HttpClient(await service.start())), capabilities);
  await driver.getSession();
  cleanUp(() => driver.quit());
  await driver.manage().window().setRect(WINDOW);
  return driver;
}

/** Each starts a browser, and hands `cleanUp` the steps that end it, to be run last first. */
export const BROWSERS = {
  async WebKit(cleanUp) {
    // WebKitGTK has no headless mode.
    const screen = spawn(XVFB, ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1100x24"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    cleanUp(() => screen.kill());
    await once(screen, "spawn");
    const [display] = await once(createInterface(screen.stdout), "line");
    const env = { ...process.env, ...WITHOUT_OPENGL, DISPLAY: `:${display}`, GDK_BACKEND: "x11" };
    return openSession(WEBKIT_DRIVER, {}, env, cleanUp);
  },

  Firefox(cleanUp) {
    const options = { args: ["-headless"], binary: FIREFOX };
    return openSession(GECKODRIVER, { "moz:firefoxOptions": options }, process.env, cleanUp);
  },
};
