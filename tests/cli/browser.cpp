#include "browser.h"

#include <sstream>
#include <thread>

#include <sys/stat.h>
#include <unistd.h>

#include "elsewhen/platform/process.h"
#include "elsewhen/value_json.h"

namespace elsewhen::test {

std::optional<std::filesystem::path> Browser::program() {
  std::istringstream folders(platform::environment_variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (std::filesystem::exists(folder + "/chromium")) {
      return folder + "/chromium";
    }
  }
  return std::nullopt;
}

Browser::Browser(const std::filesystem::path& page) {
  for (const char* pipe : {"commands", "replies"}) {
    ::mkfifo((folder_ / pipe).c_str(), S_IRUSR | S_IWUSR);
  }
  Words words{"-c",
              R"(exec "$0" "$@" 3<commands 4>replies >log 2>&1)",
              program().value().string(),
              "--headless",
              "--remote-debugging-pipe",
              "--user-data-dir=profile",
              "--disable-gpu",
              "--no-first-run",
              "--disable-background-networking",
              "--disable-component-update",
              "--disable-sync",
              "--disable-quic",
              "--disable-dev-shm-usage",
              "--window-size=1280,720"};
  if (::geteuid() == 0) {
    words.emplace_back("--no-sandbox");  // It does not start as root without this.
  }
  process_.emplace(
      "/bin/sh", folder_.path(), words, Process::Streams::pipes,
      Words{"HOME=" + folder_.path().string(), "PATH=" + platform::environment_variable("PATH")});
  commands_.open(folder_ / "commands");
  replies_.open(folder_ / "replies");
  const Value target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
  session_ =
      call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).at("sessionId");
  call("Runtime.enable");
  call("Log.enable");
  call("Page.navigate", {{"url", "file://" + page.string()}});
  while (!evaluate("location.protocol == 'file:' && document.readyState == 'complete'").is_true()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

Browser::~Browser() {
  commands_.close();  // It then quits by itself, and takes its other processes along.
  replies_.ignore(std::numeric_limits<std::streamsize>::max());
}

Value Browser::call(const char* method, Value::Map parameters) {
  commands_ << to_json(Value::map({{"id", ++calls_},
                                   {"method", method},
                                   {"params", Value::map(std::move(parameters))},
                                   {"sessionId", session_}}))
            << '\0' << std::flush;
  for (std::string text; std::getline(replies_, text, '\0');) {
    const Value reply = from_json(text);
    const Value& event = reply.at("method");
    faults_ +=
        event == Value("Runtime.exceptionThrown") || event == Value("Log.entryAdded") ? 1 : 0;
    if (reply.at("id") != Value(calls_)) {
      continue;
    }
    if (!reply.at("error").is_nil() || !reply.at("result").at("exceptionDetails").is_nil()) {
      throw std::runtime_error(text);
    }
    return reply.at("result");
  }
  throw std::runtime_error("the browser has gone: " + bytes_of(folder_ / "log"));
}

void Browser::press(const std::string& key, bool with_shift) {
  constexpr int shift = 8;
  for (const char* type : {"rawKeyDown", "keyUp"}) {
    call("Input.dispatchKeyEvent",
         {{"type", type}, {"key", key}, {"modifiers", with_shift ? shift : 0}});
  }
}

Value Browser::evaluate(const std::string& expression) {
  return call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}})
      .at("result")
      .at("value");
}

std::string Browser::text_of(const std::string& selector) {
  return to_label(evaluate("document.querySelector(" + to_json(selector) + ").textContent"));
}

}  // namespace elsewhen::test
