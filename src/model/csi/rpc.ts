export const RPC_NAMES = {
  publish: 'ControllerPublishVolume',
  unpublish: 'ControllerUnpublishVolume',
  delete: 'DeleteVolume',
};
