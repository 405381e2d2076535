#include "drivers/frame/command.hpp"

namespace ergmpi {

// NOLINTBEGIN(misc-use-internal-linkage): each is defined in the file of its name
Command stats_command();
Command fit_command();
Command simulate_command();
Command gof_command();
Command predict_command();
Command gergm_command();
Command roles_command();
Command regress_command();
Command ame_command();
Command influence_command();
Command mixing_command();
Command blocks_command();
Command layers_command();
Command embed_command();
Command sweep_command();
Command study_command();
Command merge_command();
Command show_command();
Command report_command();
Command export_command();
Command compare_command();
Command terms_command();
Command completion_command();
// NOLINTEND(misc-use-internal-linkage)

std::vector<Command> all_commands() {
  return {
      // One to a line, so that additions merge.
      stats_command(),       //
      fit_command(),         //
      simulate_command(),    //
      gof_command(),         //
      predict_command(),     //
      gergm_command(),       //
      roles_command(),       //
      regress_command(),     //
      ame_command(),         //
      influence_command(),   //
      mixing_command(),      //
      blocks_command(),      //
      layers_command(),      //
      embed_command(),       //
      sweep_command(),       //
      study_command(),       //
      merge_command(),       //
      show_command(),        //
      report_command(),      //
      export_command(),      //
      compare_command(),     //
      terms_command(),       //
      completion_command(),  //
  };
}

}  // namespace ergmpi
