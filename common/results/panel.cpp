#include "common/results/panel.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/cuda/architectures.h"

namespace warpbook {
namespace {

using Cards = std::vector<Card>;

Panel::Cell number_cell(std::optional<double> value, int decimals, double full = 0) {
  if (!value) return {"-"};
  return {fixed(*value, decimals),
          full > 0 ? std::optional(std::min(*value / full, 1.0)) : std::nullopt};
}

/// Reads one entry of a compare.yaml. Its trials are named without their chapter.
class PanelMaker {
 public:
  PanelMaker(const YAML::Node& entry, const std::string& chapter, const Cards& cards)
      : entry_(entry), prefix_(chapter + "/"), panel_{text("title"), text("note")} {
    for (const Card& card : cards) (card.is_estimated ? estimated_ : cards_).push_back(card);
  }

  /// Nothing if no card has any of its figures.
  std::optional<Panel> make() {
    const std::vector<std::string> kinds{"ladder", "fp64-ratio", "roofline", "remarks"};
    const std::array makers{&PanelMaker::ladder, &PanelMaker::fp64_ratio, &PanelMaker::roofline,
                            &PanelMaker::remarks};
    (this->*makers.at(one_of(text("kind"), "kind", kinds)))();
    return has_figures_ ? std::optional(panel_) : std::nullopt;
  }

 private:
  [[nodiscard]] std::string text(const char* key) const {
    return trim(entry_[key].as<std::string>());
  }

  std::optional<double> figure(const Card& card, const std::string& trial,
                               const std::string& kind) {
    const std::optional<double> value = card.figure(prefix_ + trial, kind);
    has_figures_ |= value.has_value();
    return value;
  }

  void head_with_cards() {
    panel_.header = {""};
    for (const Card& card : cards_) panel_.header.push_back(card.name);
  }

  void ladder() {
    head_with_cards();
    for (const auto& row : entry_["rows"]) {
      Panel::Line& line = panel_.lines.emplace_back(Panel::Line{row.first.as<std::string>()});
      for (const Card& card : cards_) {
        const auto value = figure(card, row.second.as<std::string>(), text("figure"));
        const auto ceiling = figure(card, text("ceiling"), text("figure"));
        Panel::Cell& cell = line.cells.emplace_back(
            number_cell(value, value.value_or(0) < 100 ? 1 : 0, ceiling.value_or(0)));
        if (value && ceiling)
          cell.text = fmt::format("{} ({})", percent(*value / *ceiling), cell.text);
      }
    }
    for (const Card& card : estimated_) add_estimates(card);
  }

  /// A ceiling is seldom a kernel of ours, and has no estimate. So the fastest step fills the bar.
  void add_estimates(const Card& card) {
    std::vector<std::optional<double>> values;
    for (const auto& row : entry_["rows"])
      values.push_back(figure(card, row.second.as<std::string>(), text("figure")));
    const auto best = std::max_element(values.begin(), values.end());
    if (best == values.end() || !*best) return;
    panel_.header.push_back(card.name + ", estimated");
    for (std::size_t row = 0; row < values.size(); ++row) {
      Panel::Cell& cell = panel_.lines[row].cells.emplace_back(
          number_cell(values[row], values[row].value_or(0) < 100 ? 1 : 0, **best));
      if (values[row]) cell.text = "(~" + cell.text + ")";
      cell.is_estimated = true;
    }
  }

  void fp64_ratio() {
    panel_.header = {"", "FP32", "FP64", "FP64 : FP32"};
    const auto add = [&](const std::string& label, std::optional<double> fp32,
                         std::optional<double> fp64, bool is_published) {
      constexpr double most_per_clock = 128;
      const int decimals = is_published ? 0 : 1;
      panel_.lines.push_back({label,
                              {number_cell(fp32, decimals, most_per_clock),
                               number_cell(fp64, decimals, most_per_clock),
                               {fp32 && fp64 ? "1:" + fixed(*fp32 / *fp64, decimals) : "-"}},
                              is_published});
    };
    for (const Card& card : cards_) {
      add(card.name, figure(card, text("fp32"), "results_per_clock"),
          figure(card, text("fp64"), "results_per_clock"), false);
    }
    for (const Architecture& row : architectures()) {
      if (!row.fp32 || !row.fp64 || row.capability < 60) continue;
      add(fmt::format("{} {}, {}", capability_text(row.capability), row.name, row.cards), row.fp32,
          row.fp64, true);
    }
  }

  void roofline() {
    for (const Card& card : cards_) {
      Series points{text("subject"), {}, Series::Look::points};
      for (const std::string& ending : card.trials_under(prefix_ + text("points"))) {
        const auto across = figure(card, text("points") + ending, "operations_per_byte");
        const auto up = figure(card, text("points") + ending, "teraflops");
        if (across && up) points.points.push_back({*across, *up});
      }
      const auto peak = figure(card, text("ceiling"), "teraflops");
      const double slope = card.recordings[0].device.paper_bandwidth / 1e12;
      if (points.points.empty() || !peak || !(slope > 1e-6 && slope < 1e6)) continue;

      const double ridge = *peak / slope;
      double left = ridge / 4;
      double right = ridge * 4;
      for (const Point& point : points.points) {
        left = std::min(left, point.x);
        right = std::max(right, point.x);
      }
      const Series roof =
          roofline_series("memory on paper, then the measured peak", slope, *peak, left, right);
      panel_.charts.push_back({card.name,
                               {"operations per byte", Scale::log2},
                               {"TFLOP/s", Scale::log10},
                               {points, roof}});
    }
    has_figures_ = !panel_.charts.empty();
  }

  /// A row for each remark called `before` + row + `after`, with the number that it starts with.
  void remarks() {
    head_with_cards();
    const std::string before = prefix_ + text("before");
    const std::string after = text("after");
    std::set<std::pair<std::size_t, std::string>> rows;  // Shorter first, so that 90 precedes 100.
    for (const Card& card : cards_) {
      for (const std::string& ending : card.remarks_under(before)) {
        if (ending.ends_with(after))
          rows.emplace(ending.size(), ending.substr(0, ending.size() - after.size()));
      }
    }
    for (const auto& [size, row] : rows) {
      Panel::Line& line = panel_.lines.emplace_back(Panel::Line{printable(row)});
      for (const Card& card : cards_) {
        const double number =
            std::strtod(card.fact(fmt::format("{}{}{}", before, row, after)).c_str(), nullptr);
        line.cells.push_back(number_cell(number > 0 ? std::optional(number) : std::nullopt, 0,
                                         entry_["full"].as<double>()));
      }
    }
    has_figures_ = !rows.empty();
  }

  const YAML::Node& entry_;
  std::string prefix_;
  Cards cards_;
  Cards estimated_;
  Panel panel_;
  bool has_figures_ = false;
};

void for_each_entry(const fs::path& compare_yaml,
                    const std::function<void(const YAML::Node&)>& visit) {
  try {
    for (const YAML::Node& entry : YAML::Load(read_file(compare_yaml))) visit(entry);
  } catch (const YAML::Exception& error) {
    throw UsageError(fmt::format("cannot use {}: {}.", display_path(compare_yaml), error.what()));
  }
}

}  // namespace

Table Panel::table() const {
  Table result{header};
  for (const Line& line : lines) {
    Row& row =
        result.rows.emplace_back(Row{line.label + (line.is_published ? " (published)" : "")});
    for (const Cell& cell : line.cells) row.push_back(cell.text);
  }
  return result;
}

Panel sources_panel(const std::vector<Card>& cards) {
  Panel panel{"The cards",
              "Figures are recorded unless they say published. Several files from one model give "
              "their median.",
              {"", "files", "capability", "multiprocessors", "toolkit", "cuBLAS", "recorded"}};
  for (const Card& card : cards) {
    Panel::Line& line = panel.lines.emplace_back(
        Panel::Line{card.name, {{std::to_string(card.recordings.size())}}});
    for (const char* key : {"compute_capability", "multiprocessors", "toolkit", "cublas", "date"})
      line.cells.push_back({card.fact(key)});
    for (const char* variable : cublas_variables) {
      const std::string value = card.fact(variable);
      if (!value.empty() && value != "unset")
        panel.note += fmt::format(" On the {}, {} was {}.", card.name, variable, value);
    }
  }
  return panel;
}

std::vector<std::string> ladder_trials(const fs::path& compare_yaml) {
  std::vector<std::string> trials;
  for_each_entry(compare_yaml, [&](const YAML::Node& entry) {
    for (const auto& row : entry["rows"]) trials.push_back(row.second.as<std::string>());
  });
  return trials;
}

std::vector<Panel> panels_from(const fs::path& compare_yaml, const std::vector<Card>& cards) {
  std::vector<Panel> panels;
  for_each_entry(compare_yaml, [&](const YAML::Node& entry) {
    if (auto panel = PanelMaker(entry, compare_yaml.parent_path().filename(), cards).make())
      panels.push_back(*std::move(panel));
  });
  return panels;
}

}  // namespace warpbook
