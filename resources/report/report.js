// Sorts a table by the heading that is clicked: numbers by value, the largest first, and empty cells last.
for (const heading of document.querySelectorAll("th")) {
    heading.addEventListener("click", () => {
        const numeric = heading.classList.contains("number");
        const earlier = heading.getAttribute("aria-sort");
        const ascending = earlier ? earlier === "descending" : !numeric;
        for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");

        const keyOf = (row) => {
            const cell = row.cells[heading.cellIndex];
            return (numeric ? cell.dataset.value : cell.textContent) ?? "";
        };
        const body = heading.closest("table").tBodies[0];
        body.append(...[...body.rows].sort((first, second) => {
            const [a, b] = [keyOf(first), keyOf(second)];
            if (a === "" || b === "") return (a === "") - (b === "");
            return (ascending ? 1 : -1) * (numeric ? a - b : a.localeCompare(b, undefined, {numeric: true}));
        }));
    });
}
