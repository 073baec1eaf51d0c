// Draws the script that speed/blend2d.rs writes, with Blend2D on one thread.
//
// Usage: peer SCRIPT FRAME PIXELS. It writes that frame's RGBA to the file PIXELS and prints `ready`. Then, for each
// line of input, it draws every frame and prints the seconds that this took; if the line is `keep`, without clearing.

#include <blend2d.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

struct Draw {
  size_t path;
  BLMatrix2D transform;
  BLRgba32 color;
};

struct Script {
  int width = 0, height = 0;
  std::vector<BLPath> paths;
  std::vector<std::vector<Draw>> frames;
};

static Script read_script(std::istream&& in) {
  Script script;
  in >> script.width >> script.height;
  double n[6];
  auto read_numbers = [&](int count) {
    for (int index = 0; index < count; index++) in >> n[index];
  };
  for (char verb; in >> verb;) {
    switch (verb) {
      case 'P': script.paths.emplace_back(); break;
      case 'M': read_numbers(2); script.paths.back().moveTo(n[0], n[1]); break;
      case 'L': read_numbers(2); script.paths.back().lineTo(n[0], n[1]); break;
      case 'Q': read_numbers(4); script.paths.back().quadTo(n[0], n[1], n[2], n[3]); break;
      case 'C': read_numbers(6); script.paths.back().cubicTo(n[0], n[1], n[2], n[3], n[4], n[5]); break;
      case 'Z': script.paths.back().close(); break;
      case 'F': script.frames.emplace_back(); break;
      case 'D': {
        size_t path;
        uint32_t red, green, blue, alpha;
        in >> path;
        read_numbers(6);
        in >> red >> green >> blue >> alpha;
        BLMatrix2D transform(n[0], n[1], n[2], n[3], n[4], n[5]);
        script.frames.back().push_back({path, transform, BLRgba32(red, green, blue, alpha)});
      }
    }
  }
  return script;
}

static void draw_frame(BLContext& context, const Script& script, const std::vector<Draw>& frame, bool clears) {
  if (clears) context.clearAll();
  for (const Draw& draw : frame) {
    context.setTransform(draw.transform);
    context.fillPath(script.paths[draw.path], draw.color);
  }
  context.flush(BL_CONTEXT_FLUSH_SYNC);
}

static void write_pixels(const BLImage& image, std::ostream&& out) {
  BLImageData data;
  image.getData(&data);
  for (int y = 0; y < data.size.h; y++) {
    auto row = reinterpret_cast<const uint32_t*>(static_cast<const char*>(data.pixelData) + y * data.stride);
    for (int x = 0; x < data.size.w; x++) {
      for (int shift : {16, 8, 0, 24}) out.put(static_cast<char>(row[x] >> shift));
    }
  }
}

int main(int count, char** arguments) {
  if (count != 4) return 2;
  const Script script = read_script(std::ifstream(arguments[1]));
  BLImage image(script.width, script.height, BL_FORMAT_PRGB32);
  BLContext context(image);
  draw_frame(context, script, script.frames.at(std::stoul(arguments[2])), true);
  write_pixels(image, std::ofstream(arguments[3], std::ios::binary));
  std::cout << "ready" << std::endl;

  for (std::string line; std::getline(std::cin, line);) {
    const auto start = std::chrono::steady_clock::now();
    for (const auto& frame : script.frames) draw_frame(context, script, frame, line != "keep");
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << std::endl;
  }
}
