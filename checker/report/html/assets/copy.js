// A Copy button on each script and command. Without a clipboard it selects the text.

for (const code of document.querySelectorAll(".code")) {
  const button = Object.assign(document.createElement("button"), { textContent: "Copy" });
  const text = code.querySelector("pre");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(text);
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  code.prepend(button);
}
