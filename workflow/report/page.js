for (const box of document.querySelectorAll(".table")) {
  const body = box.querySelector("tbody");

  box.querySelector("input")?.addEventListener("input", (event) => {
    const words = event.target.value.toLowerCase().split(/\s+/);
    for (const row of body.rows) {
      const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
  });

  box.querySelectorAll("th").forEach((header, column, headers) => {
    header.addEventListener("click", () => {
      const direction = header.ariaSort === "ascending" ? -1 : 1;
      headers.forEach((other) => other.removeAttribute("aria-sort"));
      header.ariaSort = direction > 0 ? "ascending" : "descending";
      const text = (row) => row.cells[column].textContent.trim();
      const number = (cell) => Number(cell.replace("inf", "Infinity"));
      const compare = header.classList.contains("n")
        ? (a, b) => number(a) - number(b)
        : (a, b) => a.localeCompare(b, "en", { numeric: true });
      // Empty cells go last in either direction.
      const order = (a, b) => (a === "") - (b === "") || direction * compare(a, b);
      body.append(...[...body.rows].sort((a, b) => order(text(a), text(b))));
    });
  });
}
