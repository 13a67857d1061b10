// What the filter's text finds.

const PLACE = /([^\s("']+\.java):(\d+)/;

// Words of a name, package or path, or a place as compilers and stack traces print it.
function matcher(query) {
  const text = query.toLowerCase().replaceAll("\\", "/");
  const place = PLACE.exec(text);
  if (place) {
    const [given, line] = [`/${place[1].replace(/^\.\//, "")}`, Number(place[2])];
    return ({ file, first_line, last_line }) => {
      const path = `/${file.path.toLowerCase()}`;
      return (path.endsWith(given) || given.endsWith(path)) && first_line <= line && line <= last_line;
    };
  }
  const dotted = (name) => name.replace(/::|[#$]/g, ".");
  const words = dotted(text).split(/\s+/);
  return ({ file, name, signature = name }) => {
    const known = dotted(`${file.package}.${signature} ${file.path}`.toLowerCase());
    return words.every((word) => known.includes(word));
  };
}
