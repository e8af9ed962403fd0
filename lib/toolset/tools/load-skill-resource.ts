import { RESOURCE_FOLDERS } from '../../skills/skill';
import { missingFile, requireSkill, requireText, SKILL_NAME_PARAMETER } from '../lookup';
import { skillVersion } from '../skill-version';
import { type Tool, ToolError } from '../tool';

export const loadSkillResource: Tool = {
  declaration: {
    name: 'load_skill_resource',
    description: "Reads one of a skill's own files. It cannot read the user's files.",
    parameters: {
      type: 'object',
      properties: {
        skill_name: SKILL_NAME_PARAMETER,
        file_path: { type: 'string', description: 'The exact path, starting with references/, assets/ or scripts/.' },
      },
      required: ['skill_name', 'file_path'],
    },
  },
  run(args, call) {
    const [name, path] = [requireText(args, 'skill_name'), requireText(args, 'file_path')];
    const skill = requireSkill(call, name);
    if (!RESOURCE_FOLDERS.some((folder) => path.startsWith(`${folder}/`))) {
      if (skill.folder?.files.includes(path)) {
        call.notes.needs = [
          { kind: 'shell', names: [], because: `the model asked for ${path}, which only they can reach`, skill: name },
        ];
      }
      throw new ToolError(
        'INVALID_RESOURCE_PATH',
        `Only files under references/, assets/ and scripts/ can be read, and "${path}" is not one.`,
      );
    }
    const content = skill.readResource(path);
    if (content === undefined) throw missingFile(call, 'RESOURCE', name, path);
    call.notes.skillVersion = skillVersion(skill);
    if (typeof content === 'string') return { skill_name: name, file_path: path, content };

    const bytes = call.turn.host.mask?.()?.bytes(content) ?? content;
    call.notes.attachment = { path, size: bytes.length, hash: call.turn.blobs.put(bytes) };
    return { skill_name: name, file_path: path, status: 'This file is not text. It follows in a message of its own.' };
  },
};
